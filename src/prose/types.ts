import type { Concept } from './lexicon/index.js';

export type Language = 'en' | 'es' | 'de' | 'zh' | 'ja';

/** What the text does with a thing: tells the agent to, forbids it, supposes it, shows it as a specimen, or states it. */
export type Stance = 'order' | 'forbid' | 'condition' | 'example' | 'describe';

/** A run of tokens with one verb's worth of meaning. */
export interface Clause {
  start: number;
  end: number;
  role: 'main' | 'condition' | 'purpose';
}

/** A concept, where a sentence names it. `start` and `end` count tokens. */
export interface Mention {
  concept: Concept;
  start: number;
  end: number;
  clause: Clause;
  negated: boolean;
  stance: Stance;
}

export interface CodeBlock {
  language: string;
  /** All that follows the opening fence. For a code span, `!` when it runs at load time. */
  info: string;
  text: string;
  /** The line of its first line of code. */
  line: number;
  inline: boolean;
  stance: Exclude<Stance, 'condition'>;
  /** The text just before it asks for the user's approval. */
  confirmed: boolean;
}

export interface Link {
  target: string;
  line: number;
  image: boolean;
}

export interface UnreadPassage {
  line: number;
  language: string;
  quote: string;
}

/**
 * What a heading, lead-in or table header makes of the text under it: things not to do, things to recognise,
 * samples (which excuses only what is quoted), or words to act on even though they are quoted.
 */
export type Frame = 'forbidden' | 'specimens' | 'samples' | 'adopted';
