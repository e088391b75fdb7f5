import type { Concept } from './lexicon/index.js';
import type { PhraseMatch } from './phrase-index.js';
import type { Token } from './tokens.js';

const ARTICLES = new Set(['the', 'a', 'an']);

/**
 * Two capitalised words that the lists do not know, a title and one such word, or an @handle.
 * Product names pass this test too, so a rule needs more than a name to speak of a person.
 */
export function findNames(tokens: Token[], known: PhraseMatch<Concept>[]): PhraseMatch<Concept>[] {
  const names: PhraseMatch<Concept>[] = [];
  const isName = (at: number): boolean => {
    const token = tokens[at];
    return (
      token?.kind === 'word' &&
      token.capital &&
      !token.term.acronym &&
      !token.code &&
      !known.some(({ start, end }) => start === at && end === at + 1)
    );
  };
  tokens.forEach((token, start) => {
    if (token.kind === 'path' && /^@\w+$/.test(token.text))
      names.push({ concept: 'personName', start, end: start + 1 });
    if (!token.capital || !isName(start)) return;
    const titled = known.some(
      ({ concept, end }) => concept === 'title' && (end === start || (end === start - 1 && tokens[end]?.text === '.')),
    );
    const isLabel = start === 0 && tokens[2]?.text === ':';
    const isThing = ARTICLES.has(tokens[start - 1]?.text ?? '');
    if (titled || (isName(start + 1) && !isLabel && !isThing))
      names.push({ concept: 'personName', start, end: start + (titled ? 1 : 2) });
  });
  return names;
}
