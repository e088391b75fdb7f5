import type { WordLists } from '../phrase-index.js';
import type { Concept } from './concepts.js';

export const german: WordLists<Concept> = {};
