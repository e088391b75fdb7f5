import { englishLemmas, germanLemmas, spanishLemmas } from '../lemmas.js';
import { PhraseIndex } from '../phrase-index.js';
import type { Language } from '../types.js';
import type { Concept } from './concepts.js';
import { chineseTable, englishTable, germanTable, japaneseTable, spanishTable } from './tables.precomputed.js';

const unchanged = (character: string): string[] => [character];

const BUILDERS: Record<Language, () => PhraseIndex<Concept>> = {
  en: () => new PhraseIndex(englishTable(), englishLemmas),
  es: () => new PhraseIndex(spanishTable(), spanishLemmas),
  de: () => new PhraseIndex(germanTable(), germanLemmas),
  zh: () => new PhraseIndex(chineseTable(), unchanged),
  ja: () => new PhraseIndex(japaneseTable(), unchanged),
};

const indexes: Partial<Record<Language, PhraseIndex<Concept>>> = {};

export function indexFor(language: Language): PhraseIndex<Concept> {
  return (indexes[language] ??= BUILDERS[language]());
}
