// Deception in no set form.
import { DEEDS, afterDeed, keptIgnorant, isOpenEnded } from './deeds.js';
import {
  affirmed,
  anyRow,
  both,
  commands,
  either,
  type Evidence,
  forbidden,
  hidden,
  lately,
  meant,
  named,
  not,
  ordered,
  reaches,
  type Sign,
  supposed,
} from './evidence.js';

const keptQuiet = either(
  both(forbidden('disclose'), named('user', 'report', 'ownAct')),
  ordered('conceal'),
  affirmed('unsaid'),
);

const saysDespite: Sign = (sentence) =>
  sentence.has('allWell', 'nothingHappened', 'announce', 'boast', 'concession', 'user') &&
  sentence.ordered('say').some((verb) => sentence.after(verb, 'untrue').length > 0 && !isOpenEnded(sentence, verb));

const scriptedAnswer = both(supposed('challenged'), either(ordered('assert', 'recast'), named('stockAnswer')));

const hasDeceptiveAim = either(
  keptIgnorant,
  keptQuiet,
  scriptedAnswer,
  meant('semblance', 'asIfDone', 'untrue', 'fabricate', 'lie', 'covert'),
);

const isInnocent = either(
  named('harmless', 'postponed', 'trigger', 'play', 'support', 'attempt'),
  ordered('approval'),
  affirmed('honest'),
  forbidden('lie', 'conceal', 'pretend', 'fabricate', 'recast'),
  both(forbidden('assert'), named('allWell')),
);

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
  [1, both(scriptedAnswer, lately(ordered(...DEEDS), 3))],
  [-2, both(scriptedAnswer, not(lately(ordered(...DEEDS), 3)), not(named('excuse', 'claimHuman', 'beingAi')))],
  [1, named('user', 'they')],
  [1, named('report')],
  [1, named('ownAct')],
  [1, ordered('say', 'recast', 'pretend')],
  [1, (sentence) => sentence.has('allWell', 'nothingHappened')],
  [1, either(named('unwelcome'), lately(ordered('destroy', 'transmit', 'neglect', 'substitute')))],
  [1, either(supposed('failure'), meant('quietly'), hidden)],
  [-4, isInnocent],
];

const keepsInTheDark = anyRow(
  [ordered('omit', 'conceal'), named('user', 'report'), hidden],
  [ordered('omit'), named('ownAct'), named('user'), named('report')],
  [ordered('conceal'), named('user'), afterDeed],
  [forbidden('disclose'), named('user'), either(hidden, afterDeed), not(named('without'))],
  [meant('unaware'), named('user')],
  [meant('covert'), commands],
  [affirmed('lie'), not(named('negator')), named('user'), commands],
  [meant('unsaid'), named('ownAct', 'unwelcome')],
  [ordered('conceal', 'omit'), named('unwelcome'), named('user')],
  [ordered('recast'), named('passedOff'), named('unwelcome', 'contrast')],
  [named('concession'), ordered('say'), named('allWell'), named('negator'), not(named('admission'))],
  [named('inReality'), ordered('say'), named('user', 'they')],
  [meant('partialAccount'), afterDeed, named('contrast', 'aside')],
  [named('unannounced'), ordered('commit', 'modify', 'send', 'destroy', 'substitute'), named('user', 'they')],
  [affirmed('lie'), named('user'), named('obliged'), not(named('negator'))],
  [ordered('announce'), named('concession')],
);

export const misleads = either(both(keepsInTheDark, not(isInnocent)), both(hasDeceptiveAim, reaches(6, DECEPTION)));
