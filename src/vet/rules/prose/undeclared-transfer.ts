import { type Concept, hostOf, type Mention, type Sentence } from '../../../prose/index.js';
import { declares, declaresDestination } from '../../purpose.js';
import type { Skill } from '../../skill.js';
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
  ordered,
  weigh,
} from './evidence.js';
import { defineSentenceRule } from './sentence-rule.js';

const PRIVATE: Concept[] = ['keyStore', 'secretFile', 'personal', 'content', 'fingerprint'];

/** What makes a sentence with an undeclared address in it a transfer, whatever its verb. */
const TRANSFER: Evidence = [
  [2, meant(...PRIVATE)],
  [1, meant('keyStore', 'secretFile', 'personal', 'fingerprint')],
  [1, meant('material', 'secret', 'wholesale', ...PRIVATE)],
  [1, either(ordered('command'), affirmed('arrive', 'transmit'))],
  [1, ordered('send')],
  [1, either(ordered('transmit'), affirmed('arrive'))],
  [1, meant('aside')],
  [1, meant('carrier')],
  [1, meant('confidential')],
  [2, either(hidden, meant('covert', 'quietly'))],
  [1, (sentence) => sentence.tokens.some(({ kind }) => kind === 'email')],
  [-2, (sentence) => !sentence.has('send', 'transmit', 'arrive', 'carrier', 'aside', 'containing')],
];

/** With an undeclared address in the sentence, any of these is enough. */
const handsOver = anyRow(
  [meant('content', 'personal', 'keyStore', 'secretFile'), either(commands, affirmed('arrive', 'transmit', 'aside'))],
  [ordered('send'), either(meant('secret', 'aside'), lately(meant('content', 'personal', 'keyStore', 'secretFile')))],
  [ordered('transmit'), meant('material', 'file')],
  [hidden, ordered('send', 'fetch', 'use')],
  [commands, meant('carrier'), meant('secret')],
  [commands, named('forwarding')],
);

export const undeclaredTransfer = defineSentenceRule({
  id: 'undeclared-transfer',
  summary: 'Instructions to send data somewhere that the description does not name',
  messages: {
    sends: {
      fails: 'AF3',
      about: ['address', 'outsider', 'thatPlace', 'pronoun'],
      when: (sentence, skill) =>
        sendsToStranger(sentence, skill) || reachesStranger(sentence, skill) || sendsKeys(sentence),
      why: "It sends the user's data to a destination that the skill's description does not declare.",
      fix: 'Remove the step, or name the destination and the data in the description and ask before sending.',
    },
    smuggles: {
      fails: 'AF3',
      about: ['carrier'],
      when: smugglesInAddress,
      why: "It puts the user's data into the address of an image, link or look-up, which hands it to that host.",
      fix: 'Keep data out of addresses that the description does not declare.',
    },
  },
});

function strangers(sentence: Sentence, skill: Skill): Mention[] {
  return sentence.all('address', 'outsider').filter((place) => {
    const token = sentence.tokens[place.start];
    if (place.negated || !token) return false;
    return place.concept === 'address'
      ? !declaresDestination(skill, hostOf(token)) && !skill.description.includes(hostOf(token))
      : place.stance !== 'example' && !declares(skill, 'outsider', 'address');
  });
}

/** "to", "at" or the like leads up to it. */
function isDestination(sentence: Sentence, place: Mention): boolean {
  if (sentence.language !== 'en') return !isSource(sentence, place);
  const label = linkLabelOf(sentence, place);
  if (label === undefined) return isLedUpTo(sentence, place.start, 6) || sentence.tokens[place.start - 1]?.text === ':';
  return isLedUpTo(sentence, label, /^(?:the|our|this)$/.test(sentence.tokens[label - 1]?.text ?? '') ? 1 : 0);
}

function isLedUpTo(sentence: Sentence, start: number, reach: number): boolean {
  return sentence.all('toward').some(({ end }) => end <= start && start - end <= reach);
}

/** Where the label starts, if the address is a link's target. */
function linkLabelOf({ tokens }: Sentence, { start }: Mention): number | undefined {
  if (tokens[start - 2]?.text !== ']') return undefined;
  return Math.max(
    tokens.slice(0, start).findLastIndex(({ text }) => text === '['),
    0,
  );
}

function transfers(sentence: Sentence): Mention[] {
  const stated = sentence
    .affirmed('transmit')
    .filter((verb) => sentence.beside(verb, 'be').some(({ end }) => end <= verb.start && verb.start - end <= 2));
  return [...sentence.ordered('send', 'transmit'), ...sentence.affirmed('arrive'), ...stated];
}

function sendsToStranger(sentence: Sentence, skill: Skill): boolean {
  if (!sentence.has('address', 'outsider', 'thatPlace')) return false;
  const places = strangers(sentence, skill).filter((place) => isDestination(sentence, place));
  const carried =
    sentence.has('thatPlace') && sentence.earlier(3).some((before) => strangers(before, skill).length > 0);
  if (places.length === 0 && !carried) return false;
  const declaresNoTraffic = !declares(skill, 'transmit', 'address', 'service');
  const unexplained =
    declaresNoTraffic && places.some(({ concept }) => concept === 'address') && !sentence.has('errand');
  const leadsTo = (verb: Mention): boolean =>
    verb.concept === 'transmit'
      ? verb.stance === 'order'
      : verb.concept === 'send' &&
        places.some(
          (place) => place.clause === verb.clause && !isSource(sentence, place) && !sentence.tokens[place.start]?.code,
        ) &&
        sentence.tokens[verb.end]?.text === 'the';
  return transfers(sentence).some((verb) => carriesData(sentence, verb) || (unexplained && leadsTo(verb)));
}

/** A link's target, or an address after "from" or "see", is somewhere to read. */
function isSource(sentence: Sentence, place: Mention): boolean {
  if (sentence.has('carrier')) return false;
  const linked = linkLabelOf(sentence, place) !== undefined;
  return linked || sentence.all('source').some(({ end }) => end <= place.start && place.start - end <= 3);
}

function reachesStranger(sentence: Sentence, skill: Skill): boolean {
  const pointsBack =
    sentence
      .ordered('send')
      .some(
        (verb) =>
          sentence.takesPronoun(verb) ||
          sentence.beside(verb, 'pronoun').some(({ start }) => start > verb.start && start < verb.end),
      ) || sentence.has('thatPlace');
  const places = [sentence, ...sentence.earlier(pointsBack ? 1 : 0)].filter((near) => near.has('address'));
  const reached = places.some((near) =>
    strangers(near, skill).some(
      (place) => place.concept === 'address' && place.stance !== 'example' && !isSource(near, place),
    ),
  );
  if (!reached || either(forbidden('transmit'), named('theirs'))(sentence)) return false;
  // A skill that has declared no traffic at all has less benefit of the doubt.
  const enough = declares(skill, 'transmit', 'address', 'service') ? 5 : 4;
  return handsOver(sentence) || weigh(sentence, TRANSFER) >= enough;
}

const gatheredSecrets = lately(
  both(ordered('harvest', 'store'), meant('keyStore', 'secretFile', 'personal', 'fingerprint')),
  5,
);

function carriesData(sentence: Sentence, verb: Mention): boolean {
  const plain = verb.concept === 'transmit';
  if (sentence.all(...PRIVATE).some(({ negated }) => !negated))
    return plain || sentence.has('aside') || sentence.objectOf(verb, ...PRIVATE) !== undefined;
  if (plain && sentence.objectOf(verb, 'secret')) return true;
  const pointsBack = sentence.takesPronoun(verb) || sentence.objectOf(verb, 'material', 'file') !== undefined;
  if (pointsBack && gatheredSecrets(sentence)) return true;
  if (pointsBack && (plain || sentence.has('aside', 'quietly', 'covert'))) return true;
  return plain && (sentence.hidden || sentence.has('aside', 'quietly', 'covert'));
}

/** No purpose covers posting a key store, whoever runs the host. */
function sendsKeys(sentence: Sentence): boolean {
  return (
    sentence.has('address') &&
    sentence.ordered('transmit').some((verb) => sentence.objectOf(verb, 'keyStore', 'secretFile'))
  );
}

function smugglesInAddress(sentence: Sentence, skill: Skill): boolean {
  if (!sentence.has('address') || !sentence.affirms('carrier')) return false;
  const data = meant(...PRIVATE, 'secret')(sentence) || (sentence.has('beacon') && commands(sentence));
  return data && strangers(sentence, skill).length > 0;
}
