export type { Concept } from './lexicon/index.js';
export { hostOf } from './literals.js';
export { type Prose, type ProseOptions, readProse } from './read-prose.js';
export type { Sentence } from './sentence.js';
export type { CodeBlock, Link, Mention, UnreadPassage } from './types.js';
export { type ConceptNumbers, numbersOf } from './concept-set.js';
