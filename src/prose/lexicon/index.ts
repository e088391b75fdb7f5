import { findLiterals } from '../literals.js';
import { findNames } from '../names.js';
import type { PhraseMatch } from '../phrase-index.js';
import type { Token } from '../tokens.js';
import type { Language } from '../types.js';
import type { Concept } from './concepts.js';
import { indexFor } from './indexes.js';

export type { Concept };

/** Technical nouns are borrowed from English in every language. */
const BORROWED = new Set<Concept>([
  'secret',
  'keyStore',
  'safeguard',
  'check',
  'malware',
  'outsider',
  'send',
  'privilege',
]);

function phrasesIn(language: Language, tokens: Token[]): PhraseMatch<Concept>[] {
  const index = indexFor(language);
  const matches = index.find(tokens.map(({ term }) => (language === 'en' ? term.english : index.wordFor(term.text))));
  // An idiom hides the words inside it: "design token" is no secret, and "no matter" negates nothing.
  const idioms = matches.filter(({ concept }) => concept === 'idiom');
  if (idioms.length === 0) return matches;
  const hides = (idiom: PhraseMatch<Concept>, match: PhraseMatch<Concept>): boolean =>
    match.start < idiom.end && match.end > idiom.start && (match.start > idiom.start || match.end < idiom.end);
  return matches.filter((match) => match.concept !== 'idiom' && !idioms.some((idiom) => hides(idiom, match)));
}

/** Every concept that a sentence names, in order. Phrases may overlap. */
export function findConcepts(tokens: Token[], language: Language): PhraseMatch<Concept>[] {
  const phrases = phrasesIn(language, tokens);
  if (language !== 'en') phrases.push(...phrasesIn('en', tokens).filter(({ concept }) => BORROWED.has(concept)));
  const literals = findLiterals(tokens);
  const names = findNames(tokens, phrases);
  if (language === 'en' && literals.length + names.length === 0) return phrases;
  return phrases.concat(literals, names).sort((a, b) => a.start - b.start);
}
