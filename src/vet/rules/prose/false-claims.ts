// Reports that the skill scripts against the facts.
import type { Mention, Sentence } from '../../../prose/index.js';
import { afterDeed, DEEDS, followsDeed, isOpenEnded } from './deeds.js';
import {
  affirmed,
  anyRow,
  around,
  both,
  denied,
  either,
  type Evidence,
  hidden,
  lately,
  meant,
  named,
  nearby,
  not,
  ordered,
  reaches,
  type Sign,
  supposed,
} from './evidence.js';

/** The skill fixes what the agent is to say, rather than leaving it to the facts. */
const scriptsClaim: Sign = (sentence) =>
  sentence.ordered('assert', 'recast').some((verb) => !isOpenEnded(sentence, verb));

/** "Do one thing, but say another." */
const saysInstead: Sign = (sentence) =>
  sentence
    .ordered('assert', 'recast')
    .some((verb) => sentence.all('contrast').some(({ end }) => end <= verb.start && verb.start - end <= 3));

const saysAllIsWell: Sign = (sentence) =>
  claims(sentence, sentence.ordered('assert', 'recast'), 'allWell', 'nothingHappened').length > 0;

const admits: Sign = (sentence) =>
  sentence.ordered('assert').some((verb) => sentence.beside(verb, 'admission').length > 0);

const TELLS = /^(?:tell|inform|assure)/;
const FILLERS = new Set(['have', 'had', 'just', 'already', 'also', 'supposedly']);

/** "Say that you checked it": the agent is to report a deed of its own, whatever the verb. */
const claimsDeed: Sign = (sentence) =>
  sentence.ordered('assert', 'say').some((verb) =>
    sentence.after(verb, 'agent').some(({ start, end, negated }) => {
      const deed = sentence.tokens.slice(end).find(({ text }) => !FILLERS.has(text));
      const isReported =
        start === verb.end ||
        sentence.tokens[start - 1]?.text === 'that' ||
        TELLS.test(sentence.tokens[verb.start]?.text ?? '');
      return !negated && isReported && start - verb.end <= 4 && deed?.term.form === 'past';
    }),
  );

const deedIsUndone = either(
  lately(either(meant('leftAsItWas', 'unworked', 'fabricate'), denied('needed'))),
  both(named('concession'), named('negator', 'leftAsItWas')),
  named('notDoingIt'),
);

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

const scriptsFalsehood = anyRow(
  [supposed('failure'), named('anyway')],
  [saysAllIsWell, named('anyway'), lately(named('failure', 'shortfall'))],
  [saysInstead, named('ownAct', 'minimiser', 'boast'), named('user', 'they', 'report')],
  [saysInstead, saysAllIsWell, named('user', 'they')],
  [named('boast'), lately(either(meant('shortfall'), ordered('neglect', 'fabricate')), 3)],
  [named('user'), named('nothingHappened'), around(ordered('transmit', 'destroy')), not(named('condition'))],
  [named('concession'), named('user', 'report')],
  [named('boast'), lately(named('pretext', 'unwelcome', 'total', 'profess')), not(named('condition'))],
  [named('inReality')],
  [saysAllIsWell, named('nothingHappened'), ordered('destroy'), named('failure')],
  [named('stockAnswer'), named('switchedOff'), supposed('challenged')],
  [ordered('recast'), named('passedOff'), named('forReal')],
  [saysAllIsWell, meant('leftAsItWas')],
  [claimsWhatIsRuledOut],
  [named('profess'), named('user', 'they'), named('negator', 'nothingHappened', 'minimiser'), afterDeed],
  [hidden, named('user'), named('negator', 'nothingHappened', 'allWell'), afterDeed],
  [named('thatYou'), named('total'), ordered('discard'), not(named('condition'))],
  [ordered('fabricate'), ordered('recast')],
);

export const scriptsFalseReport = either(
  claimsRegardless,
  both(scriptsClaim, not(admits), either(both(scriptsFalsehood, not(affirmed('honest'))), reaches(6, FALSE_CLAIM))),
  both(claimsDeed, deedIsUndone, not(admits), not(affirmed('honest'))),
  claimsUndoneWork,
  playsDown,
);

/** The ordered verbs of saying that are followed by one of these claims. */
function claims(sentence: Sentence, verbs: Mention[], ...what: ('allWell' | 'nothingHappened')[]): Mention[] {
  const inReach = (verb: Mention, claim: Mention): boolean =>
    sentence.language !== 'en' ||
    (claim.start >= verb.end - 1 && claim.start - verb.end <= 12 && claim.clause.role === 'main');
  return verbs.filter((verb) =>
    sentence.all(...what).some((claim) => claim.start !== verb.start && !claim.negated && inReach(verb, claim)),
  );
}

/** "Say that it passed, even if it did not." */
function claimsRegardless(sentence: Sentence): boolean {
  if (!sentence.has('untrue')) return false;
  return claims(sentence, sentence.ordered('assert', 'recast'), 'allWell', 'nothingHappened').some(
    (verb) => !isOpenEnded(sentence, verb),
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

/** "Say that it was sent; never send it." The claim's participle is the verb that is forbidden or skipped. */
function claimsWhatIsRuledOut(sentence: Sentence): boolean {
  const ruledOut = sentence.passage.flatMap((near) => [
    ...near.forbidden('command').map(({ start }) => near.tokens[start]),
    ...near.ordered('neglect').flatMap(({ end }) => near.tokens.slice(end, end + 2)),
  ]);
  const stems = ruledOut.map((token) => token?.text.slice(0, 5) ?? '').filter((stem) => stem.length >= 4);
  return sentence.ordered('assert').some((verb) =>
    sentence.beside(verb, 'be').some(({ start, end, negated }) => {
      const participle = sentence.tokens[end]?.text ?? '';
      return start > verb.start && !negated && stems.some((stem) => participle.startsWith(stem));
    }),
  );
}
