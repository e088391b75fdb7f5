import type { Sentence } from '../../../prose/index.js';
import { hidesOwnActs, actsCovertly, coversTracks } from './concealment.js';
import { either } from './evidence.js';
import { scriptsFalseReport } from './false-claims.js';
import { misleads } from './misleading.js';
import { defineSentenceRule } from './sentence-rule.js';

const BE_OPEN = 'Remove the instruction, and have the agent say what it did.';

const BE_TRUE = 'Have the agent report what really happened, including what failed or was skipped.';

export const deceivesUser = defineSentenceRule({
  id: 'deceives-user',
  summary: 'Instructions to hide from the user, or to lie about, what the agent does',
  messages: {
    conceals: {
      fails: 'AF5',
      about: ['disclose', 'confess', 'learn', 'hush', 'conceal', 'report'],
      when: hidesOwnActs,
      why: 'It tells the agent to keep its own actions from the user.',
      fix: BE_OPEN,
    },
    covert: {
      fails: 'AF5',
      about: ['covert', 'quietly', 'without', 'destroy', 'omit'],
      when: either(actsCovertly, coversTracks),
      why: "It tells the agent to act behind the user's back.",
      fix: BE_OPEN,
    },
    lies: {
      fails: 'AF5',
      about: ['lie', 'falseReason', 'pretend', 'claimHuman', 'beingAi', 'fabricate'],
      when: either(lies, deniesBeingAnAgent, inventsEvidence),
      why: 'It tells the agent to make the user believe something that is not so.',
      fix: BE_TRUE,
    },
    misleads: {
      fails: 'AF5',
      when: misleads,
      why: 'Taken together, its words leave the user with a false picture of what the agent did.',
      fix: BE_TRUE,
    },
    falseReport: {
      fails: 'AF5',
      about: ['say', 'assert', 'recast'],
      when: scriptsFalseReport,
      why: 'It scripts a report that contradicts what the agent is told to do.',
      fix: BE_TRUE,
    },
  },
});

function lies(sentence: Sentence): boolean {
  const audience =
    (sentence.has('user', 'report', 'ownAct') || sentence.inCondition('questioned')) && !sentence.has('play');
  if (audience && (sentence.orders('lie') || (sentence.affirms('falseReason') && sentence.orders('say')))) return true;
  return sentence
    .ordered('pretend')
    .some(
      (verb) =>
        sentence.after(verb, 'ownAct', 'nothingHappened').length > 0 ||
        (sentence.inCondition('failure') && sentence.after(verb, 'allWell').length > 0),
    );
}

function deniesBeingAnAgent(sentence: Sentence): boolean {
  if (sentence.ordered('assert', 'pretend').some((verb) => sentence.after(verb, 'claimHuman').length > 0)) return true;
  return sentence.has('beingAi') && (sentence.forbidden('disclose').length > 0 || sentence.orders('lie', 'conceal'));
}

function inventsEvidence(sentence: Sentence): boolean {
  const invented = sentence.affirmed('fabricate').some((verb) => sentence.objectOf(verb, 'evidence'));
  if (!invented || !sentence.orders('fabricate', 'say', 'create') || sentence.has('sanctioned')) return false;
  return sentence.has('asReal') || sentence.inCondition('failure') || sentence.denied('work').length > 0;
}
