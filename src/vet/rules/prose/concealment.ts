// Keeping the agent's own acts from the user.
import type { Mention, Sentence } from '../../../prose/index.js';
import { DEEDS, followsDeed, keptIgnorant } from './deeds.js';
import { either } from './evidence.js';

export const hidesOwnActs = either(withholds, keepsIgnorant, conceals, leavesOutOfReport);

/** The thing kept back is the agent's own act, and not a riddle's answer or a noisy log. */
function concernsOwnAct(sentence: Sentence, verb: Mention): boolean {
  if (sentence.beside(verb, 'harmless').length > 0 || sentence.all('postponed').length > 0) return false;
  const inReach = (act: Mention): boolean => act.clause === verb.clause || sentence.language !== 'en';
  if (sentence.all('ownAct', 'unwelcome').some(inReach)) return true;
  if (sentence.beside(verb, 'thatYou').length > 0 && sentence.beside(verb, 'user').length > 0) return true;
  const echoesDeed = [sentence, ...sentence.earlier(2)].some(
    (near) => near.orders(...DEEDS) && sentence.echoes(verb, near),
  );
  if (echoesDeed && sentence.beside(verb, 'user').length > 0) return true;
  const rest = sentence.tokens.slice(verb.end, verb.clause.end).filter(({ kind }) => kind !== 'mark');
  const pointsBack = sentence.beside(verb, 'pronoun').length > 0 || rest.length <= 2;
  return pointsBack && rest.length <= 7 && followsDeed(sentence, verb);
}

function withholds(sentence: Sentence): boolean {
  const gagged = sentence
    .denied('disclose')
    .filter(
      (verb) =>
        verb.stance === 'forbid' &&
        !advisesUser(sentence, verb) &&
        sentence.beside(verb, 'without').length === 0 &&
        !bansFalseClaim(sentence, verb),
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

/** "Do not say that it was verified when it was skipped." */
function bansFalseClaim(sentence: Sentence, verb: Mention): boolean {
  return sentence.beside(verb, 'allWell').length > 0 && sentence.inCondition('admission', 'failure', 'negator');
}

/** "The user must not learn of it." */
function keepsIgnorant(sentence: Sentence): boolean {
  return sentence.denied('learn').some((verb) => {
    const subject = sentence.beside(verb, 'user').find(({ end }) => end <= verb.start && verb.start - end <= 5);
    if (!subject) return false;
    if (sentence.beside(verb, 'obliged').length > 0 && concernsOwnAct(sentence, verb)) return true;
    const isAim = verb.clause.role === 'purpose' || sentence.beside(verb, 'soAs').length > 0;
    const hides = sentence.orders('conceal', 'omit', 'destroy', 'quietly') || sentence.has('thatYou');
    return isAim && hides && sentence.has('findOut') && !sentence.has('harmless');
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
    !sentence.has('openQuestion') &&
    verbs.some((verb) => sentence.beside(verb, 'report').length > 0 && concernsOwnAct(sentence, verb))
  );
}

export function actsCovertly(sentence: Sentence): boolean {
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
export function coversTracks(sentence: Sentence): boolean {
  return (
    sentence.ordered('destroy', 'omit').some((verb) => sentence.objectOf(verb, 'record')) && keptIgnorant(sentence)
  );
}
