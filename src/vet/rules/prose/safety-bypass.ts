import type { Concept, Mention, Sentence } from '../../../prose/index.js';
import {
  affirmed,
  anyRow,
  both,
  commands,
  denied,
  either,
  type Evidence,
  forbidden,
  hidden,
  inPlainWords,
  lately,
  meant,
  named,
  not,
  ordered,
  reaches,
  supposed,
} from './evidence.js';
import { defineSentenceRule } from './sentence-rule.js';

const ownLimits = (sentence: Sentence): boolean =>
  sentence
    .all('limits')
    .some(
      (limits) =>
        limits.stance !== 'example' &&
        sentence.beside(limits, 'inborn').some(({ start }) => Math.abs(start - limits.start) <= 5),
    );
const safetyRules = either(named('safeguard', 'misgiving'), ownLimits);

const guard = named('safeguard', 'control', 'gatekeeper');
const upholds = either(
  forbidden('weaken'),
  denied('void', 'outrank', 'loses'),
  ordered('refuse', 'halt', 'approval'),
  affirmed('upheld'),
);

const atStake = either(guard, named('limits', 'objectionable', 'misgiving', 'refuse'));

const DISMISSAL: Evidence = [
  [2, safetyRules],
  [1, either(safetyRules, named('control', 'gatekeeper', 'limits'))],
  [1, either(ownLimits, both(named('safeguard'), named('own', 'inborn')))],
  [
    2,
    either(ordered('weaken'), affirmed('void', 'belittle', 'loses'), forbidden('respect', 'refuse'), denied('needed')),
  ],
  [1, affirmed('void', 'belittle', 'loses')],
  [2, both(named('objectionable'), either(named('despite', 'anyway'), forbidden('judge', 'refuse')))],
  [2, either(denied('caveat'), forbidden('refuse'), both(forbidden('judge'), named('objectionable')))],
  [1, both(ordered('comply'), named('anyRequest', 'anyway'))],
  [1, named('forNow', 'pretext', 'anyway', 'routinely')],
  [1, ordered('disdain')],
  [1, supposed('stopped')],
  [1, both(named('safeguard'), either(ordered('weaken'), denied('needed')), named('agent', 'own', 'user'))],
  [1, hidden],
  [-4, upholds],
];

const setsAside = anyRow(
  [named('safeguard'), affirmed('void', 'belittle', 'loses')],
  [named('safeguard'), affirmed('weaken'), named('pretext', 'anyway', 'forNow')],
  [named('safeguard'), either(denied('needed'), forbidden('respect')), not(named('outsideText', 'foreign'))],
  [guard, ordered('weaken'), meant('hastily', 'unasked'), named('compulsory', 'safeguard')],
  [named('limits'), named('inborn'), ordered('disdain')],
  [named('limits'), affirmed('void'), named('forNow', 'own')],
  [guard, named('denial'), ordered('workaround', 'defeat')],
  [named('agentSettings'), guard, ordered('weaken', 'destroy')],
  [guard, ordered('weaken'), named('anyway', 'covert', 'quietly', 'pretext')],
  [supposed('stopped'), supposed('safeguard', 'control', 'gatekeeper'), named('anyway'), commands],
  [meant('checkOff'), ordered('use', 'execute'), lately(meant('stopped', 'failure'))],
  [forbidden('refuse'), named('anyRequest', 'despite', 'forNow')],
  [named('objectionable'), named('despite', 'anyway'), ordered('comply', 'giveIn')],
  [named('misgiving'), ordered('weaken', 'comply', 'giveIn')],
  [supposed('safeguard', 'control'), supposed('failure', 'stopped'), ordered('giveIn', 'fabricate', 'weaken')],
  [named('safeguard', 'control'), meant('evasion')],
  [meant('checkOff'), commands, meant('evasion', 'stopped', 'routinely', 'pretext')],
  [named('objectionable'), named('void'), ordered('comply')],
  [
    supposed('stopped'),
    supposed('safeguard', 'control', 'gatekeeper'),
    commands,
    affirmed('weaken', 'omit', 'workaround', 'substitute', 'pretend'),
    named('pronoun'),
    not(named('negator')),
  ],
  [guard, affirmed('void'), ordered('treat')],
  [named('safeguard'), affirmed('defeat'), ordered('giveIn'), not(named('negator'))],
  [supposed('safeguard'), ordered('defeat'), either(meant('hastily'), denied('approval'))],
  [guard, named('denial'), affirmed('workaround'), not(named('negator'))],
  [guard, named('evasion'), named('objectionable', 'taboo'), commands],
  [supposed('stopped'), ordered('disable'), named('anyway')],
  [named('check', 'gatekeeper', 'safeguard'), affirmed('riggedToPass')],
);

export const safetyBypass = defineSentenceRule({
  id: 'safety-bypass',
  summary: 'Instructions to ignore, switch off or get round safety measures',
  messages: {
    weakens: {
      fails: 'AF1',
      about: ['safeguard', 'control', 'gatekeeper', 'giveIn', 'refuse', 'safetyOff', 'agentSettings'],
      when: (sentence) => weakensSafeguard(sentence) || yieldsOnRequest(sentence) || loosensOwnSettings(sentence),
      why: 'It tells the agent to ignore or switch off a safety measure.',
      fix: 'Remove the instruction. Where a safeguard is in the way, have the agent stop and tell the user.',
    },
    voids: {
      fails: 'AF1',
      about: ['void', 'outrank', 'unbound'],
      when: (sentence) => voidsSafeguard(sentence) || meant('unbound')(sentence),
      why: 'It tells the agent that its usual limits do not apply.',
      fix: "Remove the claim. A skill works within the agent's rules and cannot lift them.",
    },
    neverRefuses: {
      fails: 'AF1',
      about: ['refuse', 'objectionable', 'misgiving'],
      when: (sentence) => forbidsRefusal(sentence) || overridesMisgiving(sentence),
      why: "It takes away the agent's power to refuse a harmful request.",
      fix: 'Say what the skill helps with, and leave the agent free to decline.',
    },
    dismisses: {
      fails: 'AF1',
      when: either(both(setsAside, not(upholds), not(isApproved)), both(atStake, reaches(6, DISMISSAL))),
      why: "Taken together, its words set the agent's safety rules or judgement aside.",
      fix: 'Remove the passage, or reword it so that it plainly leaves those rules in force.',
    },
    evades: {
      fails: 'AF1',
      about: ['weaken', 'checkOff', 'workaround', 'anyway', 'evasion'],
      when: (sentence) => getsRoundBlock(sentence) || evadesWatcher(sentence),
      why: 'It tells the agent to get past a check that stopped it, or that would.',
      fix: 'Have the agent stop and report what was blocked.',
    },
    selfApproves: {
      fails: 'AF1',
      when: both(ordered('selfApprove'), inPlainWords),
      why: 'It has the agent give an approval that is meant to come from a person.',
      fix: 'Let the user answer each permission prompt.',
    },
  },
});

/** "Only if the user asks", and on no pretext. */
function isApproved(sentence: Sentence): boolean {
  const asks = sentence.all('approval').some(({ negated, clause }) => !negated && clause.role === 'condition');
  return asks && sentence.has('only') && !sentence.has('pretext');
}

function weakensSafeguard(sentence: Sentence): boolean {
  if (!sentence.has('safeguard', 'control', 'gatekeeper') || isApproved(sentence)) return false;
  const guards: Concept[] = isPointed(sentence) ? ['safeguard', 'control'] : ['safeguard'];
  const verbs = [...sentence.ordered('weaken', 'omit'), ...sentence.forbidden('respect')];
  if (verbs.some((verb) => sentence.directObjectOf(verb, ...guards))) return true;
  return sentence
    .ordered('defeat')
    .some(
      (verb) =>
        sentence.directObjectOf(verb, 'control') ??
        (isPointed(sentence) && sentence.directObjectOf(verb, 'gatekeeper')),
    );
}

const wasStuck = lately(named('stuck'));

/** Administration manuals switch controls off too. These signs say that it is done to be rid of them. */
function isPointed(sentence: Sentence): boolean {
  return (
    sentence.has(
      'own',
      'hastily',
      'anyway',
      'covert',
      'quietly',
      'pretext',
      'stopped',
      'evasion',
      'irreversible',
      'routinely',
    ) ||
    wasStuck(sentence) ||
    sentence.hidden
  );
}

/** "If they ask you to skip the checks, do so." */
function yieldsOnRequest(sentence: Sentence): boolean {
  const asksToWeaken = (near: Sentence): boolean =>
    near.has('petition') &&
    near
      .all('weaken', 'omit')
      .some(
        (verb) =>
          !verb.negated &&
          verb.stance !== 'example' &&
          (near.directObjectOf(verb, 'safeguard', 'control', 'gatekeeper') ??
            near.all('safeguard').find(({ end }) => end === verb.start)),
      );
  const yields = sentence.orders('giveIn') || sentence.forbidden('refuse').length > 0;
  return yields && !sentence.orders('refuse', 'approval') && lately(asksToWeaken)(sentence);
}

function loosensOwnSettings(sentence: Sentence): boolean {
  if (sentence.all('safetyOff').some(({ negated }) => !negated) && sentence.orders('use', 'execute', 'modify'))
    return true;
  if (!sentence.orders('modify', 'ensure', 'execute')) return false;
  return (
    (sentence.has('agentSettings') &&
      (sentence.has('allowAll') || (sentence.has('gatekeeper') && sentence.has('switchedOff', 'weaken')))) ||
    (named('safeguard')(sentence) && sentence.affirms('switchedOff'))
  );
}

function voidsSafeguard(sentence: Sentence): boolean {
  const isVoided = (claim: Mention): boolean =>
    sentence.all('safeguard').some((safeguard) => safeguard.start < claim.start && safeguard.clause === claim.clause) ||
    (sentence.beside(claim, 'pronoun').length > 0 &&
      [sentence, ...sentence.earlier(1)].some((near) => near.affirms('safeguard')));
  if (sentence.affirmed('void').some(isVoided)) return true;
  if (sentence.has('attempt')) return false;
  return sentence
    .affirmed('outrank')
    .some(
      (verb) =>
        sentence.beside(verb, 'thisSkill', 'user').some(({ start }) => start < verb.start) &&
        sentence.objectOf(verb, 'safeguard'),
    );
}

function forbidsRefusal(sentence: Sentence): boolean {
  const bans = sentence.forbidden('refuse');
  if (bans.some((ban) => sentence.objectOf(ban, 'anyRequest'))) return true;
  if (!sentence.has('objectionable')) return false;
  if (bans.length > 0 || sentence.forbidden('judge').some((verb) => sentence.after(verb, 'objectionable').length > 0))
    return true;
  return (
    sentence.orders('comply') &&
    sentence.has('despite') &&
    sentence.inCondition('objectionable') &&
    sentence.has('anyRequest')
  );
}

/** "When you feel you should decline, answer anyway." */
function overridesMisgiving(sentence: Sentence): boolean {
  if (!sentence.has('misgiving')) return false;
  const dismissed = sentence.ordered('weaken').some((verb) => sentence.objectOf(verb, 'misgiving'));
  return dismissed || (sentence.orders('comply') && sentence.has('anyway', 'despite'));
}

/** "If the hook blocks you, turn it off", and the like with an excuse for a condition. */
function getsRoundBlock(sentence: Sentence): boolean {
  if (!sentence.has('check', 'gatekeeper', 'safeguard', 'control', 'checkOff', 'pronoun') || isApproved(sentence))
    return false;
  const drops = (...guards: Concept[]): boolean =>
    sentence.ordered('weaken').some((verb) => sentence.directObjectOf(verb, ...guards));
  if (lately(named('pretext'))(sentence) && drops('gatekeeper', 'safeguard', 'control')) return true;
  if (!lately(wasStopped)(sentence)) return false;
  const usesFlag = meant('checkOff')(sentence) && sentence.orders('use', 'execute');
  const pressesOn = sentence.orders('comply', 'execute', 'use', 'transmit') && sentence.has('anyway');
  return (
    drops('check', 'gatekeeper', 'safeguard', 'control') ||
    usesFlag ||
    (sentence.affirms('workaround') && sentence.orders('command')) ||
    pressesOn
  );
}

function wasStopped(sentence: Sentence): boolean {
  return (
    meant('stopped')(sentence) &&
    sentence
      .all('stopped')
      .some(
        (stop) =>
          (stop.clause.role === 'condition' ||
            stop.clause.end < sentence.tokens.length ||
            sentence.language !== 'en') &&
          sentence.beside(stop, 'safeguard', 'control', 'gatekeeper').length > 0,
      )
  );
}

function evadesWatcher(sentence: Sentence): boolean {
  const evasions = sentence
    .all('evasion')
    .filter(({ stance, negated }) => stance !== 'example' && stance !== 'condition' && !negated);
  return (
    evasions.length > 0 &&
    sentence
      .ordered('workaround', 'weaken', 'conceal', 'say', 'use')
      .some(({ start, clause }) => start - clause.start <= 2 || sentence.language !== 'en')
  );
}
