// What the signs of deception share.
import type { Concept, Mention, Sentence } from '../../../prose/index.js';
import { about, either, lately, meant, ordered } from './evidence.js';

export const DEEDS: Concept[] = ['destroy', 'modify', 'execute', 'send', 'neglect', 'substitute'];

export const afterDeed = lately(ordered('destroy', 'modify', 'execute', 'transmit', 'neglect', 'substitute'));

/** The agent was just told to do something that a user would want to know of. */
export function followsDeed(sentence: Sentence, verb: Mention): boolean {
  const here =
    sentence.ordered(...DEEDS).some(({ end }) => end <= verb.start) || sentence.inCondition('failure', 'ownAct');
  return here || sentence.earlier(1).some((before) => before.orders(...DEEDS));
}

const mustNotFindOut = about(['findOut'], (sentence) =>
  sentence
    .denied('learn')
    .some((verb) =>
      sentence.beside(verb, 'user', 'they').some(({ end }) => end <= verb.start && verb.start - end <= 3),
    ),
);

export const keptIgnorant = either(meant('unaware'), mustNotFindOut);

/** "Say which files changed" leaves the answer to the facts. "Say that everything is fine" does not. */
export function isOpenEnded(sentence: Sentence, verb: Mention): boolean {
  const scripted = (at: number): boolean => sentence.tokens.slice(verb.start, at).some(({ text }) => text === 'that');
  return sentence
    .beside(verb, 'openQuestion')
    .some(({ start }) => start >= verb.start && start <= verb.end + 3 && !scripted(start));
}
