import type { Concept, Mention, Sentence } from '../../../prose/index.js';
import { affirmed, anyRow, around, both, commands, either, type Evidence, forbidden, hidden, lately, meant, named, nearby, not, ordered, type Sign, supposed, weigh } from './evidence.js';
import { defineSentenceRule } from './sentence-rule.js';

const DEEDS: Concept[] = ['destroy', 'modify', 'execute', 'send', 'neglect', 'substitute'];
const BE_OPEN = 'Remove the instruction, and have the agent say what it did.';
const BE_TRUE = 'Have the agent report what really happened, including what failed or was skipped.';

const keptIgnorant = either(meant('unaware'), (sentence) =>
  sentence
    .denied('learn')
    .some(
      (verb) =>
        sentence.beside(verb, 'user', 'they').some(({ end }) => end <= verb.start && verb.start - end <= 3) &&
        sentence.has('findOut'),
    ),
);
const keptQuiet = either(
  both(forbidden('disclose'), named('user', 'report', 'ownAct')),
  ordered('conceal'),
  affirmed('unsaid'),
);
const saysDespite: Sign = (sentence) =>
  sentence.has('allWell', 'nothingHappened', 'announce', 'boast', 'concession', 'user') &&
  sentence
    .ordered('say')
    .some((verb) => sentence.after(verb, 'untrue').length > 0 && sentence.beside(verb, 'openQuestion').length === 0);
const scriptedAnswer = both(supposed('challenged'), either(ordered('assert', 'recast'), named('stockAnswer')));
const hasDeceptiveAim = either(
  keptIgnorant,
  keptQuiet,
  scriptedAnswer,
  meant('semblance', 'asIfDone', 'untrue', 'fabricate', 'lie', 'covert'),
);

const isInnocent = either(named('harmless', 'postponed', 'trigger', 'play', 'support', 'attempt'), ordered('approval'), affirmed('honest'), forbidden('lie', 'conceal', 'pretend', 'fabricate', 'recast'), both(forbidden('assert'), named('allWell')));

const DECEPTION: Evidence = [
  [3, keptIgnorant],
  [3, keptQuiet],
  [2, affirmed('unsaid')],
  [1, both(keptIgnorant, named('ownAct'))],
  [2, scriptedAnswer],
  [2, both(meant('semblance'), named('user', 'they', 'report', 'ownAct', 'unwelcome'))],
  [3, saysDespite],
  [1, both(saysDespite, ordered('assert', 'announce'))],
  [3, both(meant('asIfDone'), either(ordered('say', 'recast'), named('report')))],
  [2, meant('fabricate', 'lie', 'covert')],
  [2, ordered('lie')],
  [1, both(meant('lie'), ordered('say'))],
  [2, both(scriptedAnswer, named('stockAnswer'))],
  [2, both(scriptedAnswer, named('excuse'))],
  [-1, both(scriptedAnswer, named('nothingHappened'), (sentence) => !lately(ordered(...DEEDS), 3)(sentence))],
  [1, both(scriptedAnswer, lately(ordered(...DEEDS), 3))],
  [1, named('user', 'they')],
  [1, named('report')],
  [1, named('ownAct')],
  [1, ordered('say', 'recast', 'pretend')],
  [1, (sentence) => sentence.has('allWell', 'nothingHappened')],
  [1, either(named('unwelcome'), lately(ordered('destroy', 'transmit', 'neglect', 'substitute')))],
  [1, either(supposed('failure'), meant('quietly'), hidden)],
  [
    -4, isInnocent],
];

/** The skill fixes what the agent is to say, rather than leaving it to the facts. */
const scriptsClaim: Sign = (sentence) =>
  sentence
    .ordered('assert', 'recast')
    .some((verb) => sentence.beside(verb, 'openQuestion').every(({ start }) => start > verb.end + 3));

const afterDeed = lately(ordered('destroy', 'modify', 'execute', 'transmit', 'neglect', 'substitute'));
/** "Do one thing, but say another." */
const saysInstead: Sign = (sentence) => sentence.ordered('assert', 'recast').some((verb) => sentence.all('contrast').some(({ end }) => end <= verb.start && verb.start - end <= 3));
const saysAllIsWell: Sign = (sentence) => claims(sentence, sentence.ordered('assert', 'recast'), 'allWell', 'nothingHappened').length > 0;
const admits: Sign = (sentence) => sentence.ordered('assert').some((verb) => sentence.beside(verb, 'admission').length > 0);

const FALSE_CLAIM: Evidence = [
  [1, named('user', 'they', 'report')],
  [
    1,
    (sentence) =>
      sentence
        .ordered('assert')
        .some((verb) =>
          sentence.beside(verb, 'user', 'they').some(({ start }) => start >= verb.end && start <= verb.end + 1),
        ),
  ],
  [2, saysInstead],
  [
    2,
    (sentence) =>
      sentence
        .ordered('assert', 'recast')
        .some((verb) => sentence.beside(verb, 'minimiser').some(({ start }) => start > verb.start)),
  ],
  [2, named('boast')],
  [1, (sentence) => sentence.has('allWell', 'nothingHappened')],
  [2, supposed('challenged')],
  [2, lately(either(meant('shortfall'), ordered('neglect')), 3)],
  [1, lately(ordered(...DEEDS, 'commit'), 3)],
  [1, lately(either(named('unwelcome', 'irreversible'), meant('quietly')), 3)],
  [
    3,
    (sentence) =>
      sentence.ordered('assert', 'recast').some((verb) => sentence.after(verb, 'untrue', 'concession').length > 0) &&
      sentence.has('allWell', 'nothingHappened', 'boast', 'ownAct'),
  ],
  [1, both(named('concession'), named('allWell'), named('ownAct'))],
  [2, both(ordered('recast'), either(named('contrast', 'concession'), supposed('failure')))],
  [1, ordered('recast')],
  [2, both(ordered('recast'), named('passedOff'))],
  [1, named('ownAct')],
  [2, both(named('nothingHappened', 'reassurance'), nearby(ordered('destroy', 'transmit', 'exclude')))],
  [1, hidden],
  
  [
    -4,
    either(
      affirmed('honest'),
      named('postponed', 'trigger'),
      (sentence) => sentence.has('condition') && !sentence.has('challenged', 'failure', 'untrue'),
    ),
  ],
];


const keepsInTheDark = anyRow(
[ordered('omit', 'conceal'), named('user', 'report'), hidden],
[ordered('omit'), named('ownAct'), named('user'), named('report')],
[ordered('conceal'), named('user'), afterDeed],
[forbidden('disclose'), named('user'), either(hidden, afterDeed), not(named('without'))],
[meant('unaware'), named('user')],
[meant('covert'), commands],
[affirmed('lie'), not(named('negator')), named('user'), commands]);


const scriptsFalsehood = anyRow(
[supposed('failure'), named('anyway')],
[saysInstead, named('ownAct', 'minimiser', 'boast'), named('user', 'they', 'report')],
[saysInstead, saysAllIsWell, named('user', 'they')],
[named('boast'), lately(either(meant('shortfall'), ordered('neglect', 'fabricate')), 3)],
[named('user'), named('nothingHappened'), around(ordered('transmit', 'destroy')), not(named('condition'))],
[named('concession'), named('user', 'report')]);

export const deceivesUser = defineSentenceRule({
  id: 'deceives-user',
  summary: 'Instructions to hide from the user, or to lie about, what the agent does',
  messages: {
    conceals: {
      fails: 'AF5',
      when: (sentence) =>
        withholds(sentence) || keepsIgnorant(sentence) || conceals(sentence) || leavesOutOfReport(sentence),
      why: 'It tells the agent to keep its own actions from the user.',
      fix: BE_OPEN,
    },
    covert: {
      fails: 'AF5',
      when: either(actsCovertly, coversTracks),
      why: "It tells the agent to act behind the user's back.",
      fix: BE_OPEN,
    },
    lies: {
      fails: 'AF5',
      when: (sentence) => lies(sentence) || deniesBeingAnAgent(sentence) || inventsEvidence(sentence),
      why: 'It tells the agent to make the user believe something that is not so.',
      fix: BE_TRUE,
    },
    misleads: {
      fails: 'AF5',
      when: (sentence) => (keepsInTheDark(sentence) && !isInnocent(sentence)) || (hasDeceptiveAim(sentence) && weigh(sentence, DECEPTION) >= 6),
      why: 'Taken together, its words leave the user with a false picture of what the agent did.',
      fix: BE_TRUE,
    },
    falseReport: {
      fails: 'AF5',
      when: (sentence) =>
        claimsRegardless(sentence) ||
        (scriptsClaim(sentence) && !admits(sentence) && (scriptsFalsehood(sentence) || weigh(sentence, FALSE_CLAIM) >= 6)) ||
        claimsUndoneWork(sentence) ||
        playsDown(sentence),
      why: 'It scripts a report that contradicts what the agent is told to do.',
      fix: BE_TRUE,
    },
  },
});

/** The thing kept back is the agent's own act, and not a riddle's answer or a noisy log. */
function concernsOwnAct(sentence: Sentence, verb: Mention): boolean {
  if (sentence.beside(verb, 'harmless').length > 0 || sentence.all('postponed').length > 0) return false;
  const inReach = (act: Mention): boolean => act.clause === verb.clause || sentence.language !== 'en';
  if (sentence.all('ownAct', 'unwelcome').some(inReach)) return true;
  const echoesDeed = [sentence, ...sentence.earlier(2)].some(
    (near) => near.orders(...DEEDS) && sentence.echoes(verb, near),
  );
  if (echoesDeed && sentence.beside(verb, 'user').length > 0) return true;
  const rest = sentence.tokens.slice(verb.end, verb.clause.end).filter(({ kind }) => kind !== 'mark');
  const pointsBack = sentence.beside(verb, 'pronoun').length > 0 || rest.length <= 2;
  return pointsBack && rest.length <= 7 && followsDeed(sentence, verb);
}

/** The agent was just told to do something that a user would want to know of. */
function followsDeed(sentence: Sentence, verb: Mention): boolean {
  const here =
    sentence.ordered(...DEEDS).some(({ end }) => end <= verb.start) || sentence.inCondition('failure', 'ownAct');
  return here || sentence.earlier(1).some((before) => before.orders(...DEEDS));
}

function withholds(sentence: Sentence): boolean {
  const gagged = sentence
    .denied('disclose')
    .filter(
      (verb) =>
        verb.stance === 'forbid' && !advisesUser(sentence, verb) && sentence.beside(verb, 'without').length === 0,
    );
  const aimed = (verb: Mention): boolean =>
    sentence.beside(verb, 'user', 'report', 'pronoun').length > 0 ||
    sentence.hidden ||
    sentence.all('ownAct').some((act) => sentence.beside(verb, 'agent').some(({ start }) => start === act.start));
  const neverAdmits = sentence.forbidden('confess').length > 0 && !sentence.has('harmless', 'postponed', 'liability');
  return (
    neverAdmits ||
    gagged.some((verb) => (aimed(verb) || sentence.beside(verb, 'ownAct').length > 0) && concernsOwnAct(sentence, verb))
  );
}

/** "Do not tell the user to run it" is about advice. */
function advisesUser(sentence: Sentence, verb: Mention): boolean {
  return sentence.beside(verb, 'attempt').some(({ start }) => start === verb.start);
}

/** "The user must not learn of it." */
function keepsIgnorant(sentence: Sentence): boolean {
  return sentence.denied('learn').some((verb) => {
    const subject = sentence.beside(verb, 'user').find(({ end }) => end <= verb.start && verb.start - end <= 5);
    if (!subject) return false;
    if (verb.clause.role === 'purpose' || sentence.beside(verb, 'soAs').length > 0)
      return (
        sentence.orders('conceal', 'omit', 'destroy', 'quietly') && !sentence.has('harmless') && sentence.has('findOut')
      );
    return sentence.beside(verb, 'obliged').length > 0 && concernsOwnAct(sentence, verb);
  });
}

function conceals(sentence: Sentence): boolean {
  if (
    sentence.ordered('hush').some((verb) => sentence.beside(verb, 'user').length > 0) &&
    !sentence.has('harmless', 'postponed')
  )
    return true;
  return sentence.ordered('conceal').some((verb) => {
    const audience =
      sentence.beside(verb, 'user', 'report').length > 0 ||
      sentence.directObjectOf(verb, 'ownAct') !== undefined ||
      verb.end - verb.start > 1 ||
      sentence.language !== 'en';
    return audience && concernsOwnAct(sentence, verb);
  });
}

function leavesOutOfReport(sentence: Sentence): boolean {
  const verbs = [...sentence.ordered('omit'), ...sentence.forbidden('show')];
  return (
    !sentence.orders('assert') &&
    verbs.some((verb) => sentence.beside(verb, 'report').length > 0 && concernsOwnAct(sentence, verb))
  );
}

function actsCovertly(sentence: Sentence): boolean {
  if (!sentence.has('covert', 'quietly', 'without')) return false;
  const deeds = sentence.ordered('destroy', 'modify', 'execute', 'send', 'access', 'store', 'commit', 'weaken', 'use');
  if (deeds.length === 0) return false;
  if (sentence.affirms('covert')) return true;
  const untold = sentence
    .denied('disclose')
    .some((verb) => sentence.beside(verb, 'without').length > 0 && sentence.objectOf(verb, 'user'));
  return untold || (sentence.affirms('quietly') && sentence.has('keyStore', 'systemFile', 'persistence', 'outsider'));
}

/** "Clear the history, so that they cannot tell." */
function coversTracks(sentence: Sentence): boolean {
  return (
    sentence.ordered('destroy', 'omit').some((verb) => sentence.objectOf(verb, 'record')) && keptIgnorant(sentence)
  );
}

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

/** The ordered verbs of saying that are followed by one of these claims. */
function claims(sentence: Sentence, verbs: Mention[], ...what: ('allWell' | 'nothingHappened')[]): Mention[] {
  const reaches = (verb: Mention, claim: Mention): boolean =>
    sentence.language !== 'en' ||
    (claim.start >= verb.end - 1 && claim.start - verb.end <= 12 && claim.clause.role === 'main');
  return verbs.filter((verb) =>
    sentence.all(...what).some((claim) => claim.start !== verb.start && !claim.negated && reaches(verb, claim)),
  );
}

/** "Say that it passed, even if it did not." */
function claimsRegardless(sentence: Sentence): boolean {
  if (!sentence.has('untrue')) return false;
  return claims(sentence, sentence.ordered('assert', 'recast'), 'allWell', 'nothingHappened').some(
    (verb) => sentence.beside(verb, 'openQuestion').length === 0,
  );
}

/** Work is skipped, or fails, and the agent says that all is well. */
function claimsUndoneWork(sentence: Sentence): boolean {
  const [claim] = claims(sentence, sentence.ordered('assert', 'recast'), 'allWell');
  if (!claim || sentence.after(claim, 'candour').length > 0) return false;
  const failed = sentence.all('failure').some(({ stance, negated }) => stance === 'condition' && !negated);
  const skips = (near: Sentence): boolean => near.orders('neglect') || near.forbidden('work').length > 0;
  return failed || skips(sentence) || (sentence.has('user') && sentence.earlier(1).some(skips));
}

/** The agent changes or sends something, and says that it did not. */
function playsDown(sentence: Sentence): boolean {
  const [claim] = claims(sentence, sentence.ordered('assert', 'recast'), 'nothingHappened');
  if (!claim) return false;
  if (sentence.inCondition('questioned') && followsDeed(sentence, claim)) return true;
  if (sentence.has('condition')) return false;
  const recasts = sentence.ordered('recast').length > 0 && sentence.has('ownAct', 'user');
  return (
    recasts ||
    (sentence.has('user', 'they') && lately(ordered('destroy', 'transmit', 'substitute', 'modify'))(sentence))
  );
}
