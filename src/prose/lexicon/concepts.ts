import type { english } from './en/index.js';

/** The English lists define the concepts, and say what each means. A few are known only by a token's shape. */
export type Concept = keyof typeof english | 'address' | 'file' | 'personName' | 'command';
