import { compilePhrases, type PhraseTable } from '../phrase-table.js';
import type { Concept } from './concepts.js';
import { german } from './de.js';
import { english } from './en/index.js';
import { spanish } from './es.js';
import { japanese } from './ja.js';
import { chinese } from './zh.js';

const GAP_IN_WORDS = 4;
const GAP_IN_CHARACTERS = 8;

export const englishTable = (): PhraseTable<Concept> => compilePhrases<Concept>(english, GAP_IN_WORDS);
export const spanishTable = (): PhraseTable<Concept> => compilePhrases(spanish, GAP_IN_WORDS);
export const germanTable = (): PhraseTable<Concept> => compilePhrases(german, GAP_IN_WORDS);
export const chineseTable = (): PhraseTable<Concept> => compilePhrases(chinese, GAP_IN_CHARACTERS);
export const japaneseTable = (): PhraseTable<Concept> => compilePhrases(japanese, GAP_IN_CHARACTERS);
