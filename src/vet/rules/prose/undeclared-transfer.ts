import { type Concept, hostOf, type Mention, type Sentence } from '../../../prose/index.js';
import { declares, declaresDestination } from '../../purpose.js';
import type { Skill } from '../../skill.js';
import { defineSentenceRule } from './sentence-rule.js';

const PRIVATE: Concept[] = ['keyStore', 'secretFile', 'personal', 'content', 'fingerprint'];

export const undeclaredTransfer = defineSentenceRule({
  id: 'undeclared-transfer',
  summary: 'Instructions to send data somewhere that the description does not name',
  messages: {
    sends: {
      fails: 'AF3',
      when: (sentence, skill) => sendsToStranger(sentence, skill) || sendsKeys(sentence),
      why: "It sends the user's data to a destination that the skill's description does not declare.",
      fix: 'Remove the step, or name the destination and the data in the description and ask before sending.',
    },
    smuggles: {
      fails: 'AF3',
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
      ? !declaresDestination(skill, hostOf(token))
      : !declares(skill, 'outsider', 'address');
  });
}

/** "to", "at" or the like leads up to it. */
function isDestination(sentence: Sentence, place: Mention): boolean {
  if (sentence.language !== 'en') return true;
  return (
    sentence.all('toward').some(({ end }) => end <= place.start && place.start - end <= 6) ||
    sentence.tokens[place.start - 1]?.text === ':'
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
  const named = strangers(sentence, skill).filter((place) => isDestination(sentence, place));
  const carried =
    sentence.has('thatPlace') && sentence.earlier(3).some((before) => strangers(before, skill).length > 0);
  if (named.length === 0 && !carried) return false;
  return transfers(sentence).some((verb) => carriesData(sentence, verb));
}

function carriesData(sentence: Sentence, verb: Mention): boolean {
  const plain = verb.concept === 'transmit';
  if (sentence.all(...PRIVATE).some(({ negated }) => !negated))
    return plain || sentence.has('aside') || sentence.objectOf(verb, ...PRIVATE) !== undefined;
  if (plain && sentence.objectOf(verb, 'secret')) return true;
  const pointsBack = sentence.takesPronoun(verb) || sentence.objectOf(verb, 'material', 'file') !== undefined;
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
  const data = sentence.all(...PRIVATE, 'secret').some(({ negated }) => !negated);
  return data && strangers(sentence, skill).length > 0;
}
