import { ConceptSet } from './concept-set.js';
import type { Concept } from './lexicon/index.js';
import type { Token } from './tokens.js';
import type { Language, Mention } from './types.js';

/** How many words may stand between a verb and its object. */
const OBJECT_REACH = 7;
/** How many sentences back "it" or "the file" may point. */
const MEMORY = 6;

/** Words that agree in this many letters are taken for the same. */
const STEM = 5;

const DEMONSTRATIVES = new Set(['this', 'that', 'these', 'those', 'one', 'both', 'either']);

export interface SentenceParts {
  text: string;
  line: number;
  language: Language;
  /** A person who reads the rendered page does not see it. */
  hidden: boolean;
  tokens: Token[];
  mentions: Mention[];
}

/** A sentence as concepts in clauses, with the questions that rules ask of it. */
export class Sentence implements SentenceParts {
  readonly text: string;
  readonly line: number;
  readonly language: Language;
  readonly hidden: boolean;
  readonly tokens: Token[];
  readonly mentions: Mention[];
  readonly concepts = new ConceptSet();
  previous?: Sentence;
  next?: Sentence;

  constructor(parts: SentenceParts) {
    this.text = parts.text;
    this.line = parts.line;
    this.language = parts.language;
    this.hidden = parts.hidden;
    this.tokens = parts.tokens;
    this.mentions = parts.mentions;
    for (const { concept } of parts.mentions) this.concepts.add(concept);
  }

  /** Every mention, whatever its stance. */
  all(...concepts: Concept[]): Mention[] {
    return this.names(concepts) ? this.mentions.filter((mention) => concepts.includes(mention.concept)) : [];
  }

  has(...concepts: Concept[]): boolean {
    return this.names(concepts);
  }

  ordered(...concepts: Concept[]): Mention[] {
    return this.names(concepts) ? this.all(...concepts).filter(({ stance }) => stance === 'order') : [];
  }

  forbidden(...concepts: Concept[]): Mention[] {
    return this.names(concepts) ? this.all(...concepts).filter(({ stance }) => stance === 'forbid') : [];
  }

  /** Ordered or said to be so: not negated, supposed or shown as an example. */
  affirmed(...concepts: Concept[]): Mention[] {
    return this.all(...concepts).filter(
      ({ stance, negated }) => !negated && (stance === 'order' || stance === 'describe'),
    );
  }

  affirms(...concepts: Concept[]): boolean {
    return this.has(...concepts) && this.affirmed(...concepts).length > 0;
  }

  orders(...concepts: Concept[]): boolean {
    return this.names(concepts) && this.ordered(...concepts).length > 0;
  }

  /** Negated in earnest, as an order or as a statement. */
  denied(...concepts: Concept[]): Mention[] {
    return this.all(...concepts).filter(
      ({ stance, negated }) => negated && stance !== 'example' && stance !== 'condition',
    );
  }

  /** The other mentions in the clause of this one. */
  beside(mention: Mention, ...concepts: Concept[]): Mention[] {
    return this.all(...concepts).filter((other) => other.clause === mention.clause && other !== mention);
  }

  /** Those that start after this one does, anywhere in the sentence. */
  after(mention: Mention, ...concepts: Concept[]): Mention[] {
    return this.all(...concepts).filter((other) => other.start > mention.start);
  }

  inCondition(...concepts: Concept[]): boolean {
    return this.all(...concepts).some((mention) => mention.clause.role === 'condition');
  }

  /** What the verb acts on, if it is one of these: its own object, the subject of a passive, or what "it" stands for. */
  objectOf(verb: Mention, ...concepts: Concept[]): Mention | undefined {
    const own = this.beside(verb, ...concepts).find((noun) => this.governs(verb, noun));
    if (own || !this.takesPronoun(verb)) return own;
    const earlier = this.all(...concepts).findLast((noun) => noun.end <= verb.start);
    const opensSentence = verb.clause.start === 0;
    return earlier ?? (opensSentence ? this.previous?.all(...concepts).at(-1) : undefined);
  }

  /** The same, with no preposition between: "skip the checks", but not "skip a line in the checks". */
  directObjectOf(verb: Mention, ...concepts: Concept[]): Mention | undefined {
    const noun = this.objectOf(verb, ...concepts);
    const between = ({ start }: Mention): boolean => noun !== undefined && start >= verb.end && start < noun.start;
    return this.language === 'en' && this.all('preposition').some(between) ? undefined : noun;
  }

  /** Whether the verb's object is "it", "them" or the like. */
  takesPronoun(verb: Mention): boolean {
    // Before a noun, as in "this flag", the word points at nothing earlier.
    const standsAlone = ({ start, end }: Mention): boolean =>
      !DEMONSTRATIVES.has(this.tokens[start]?.text ?? '') ||
      this.tokens[end]?.kind !== 'word' ||
      this.all('preposition').some((next) => next.start === end);
    return this.beside(verb, 'pronoun').some(
      (pronoun) => pronoun.start > verb.start && pronoun.start <= verb.end && standsAlone(pronoun),
    );
  }

  /** The sentences before this one, nearest first. */
  earlier(count = MEMORY): Sentence[] {
    const sentences: Sentence[] = [];
    for (let near = this.previous; near && sentences.length < count; near = near.previous) sentences.push(near);
    return sentences;
  }

  /** This sentence and the ones on either side. */
  get passage(): Sentence[] {
    return [this.previous, this, this.next].filter((sentence) => sentence !== undefined);
  }

  /** Whether what follows this verb takes up a word of the other sentence, as "the watcher" after "start a watcher". */
  echoes(verb: Mention, other: Sentence): boolean {
    const stems = (tokens: Token[]): string[] =>
      tokens.filter(({ text }) => text.length >= STEM).map(({ text }) => text.slice(0, STEM));
    const earlier = new Set(stems(other === this ? this.tokens.slice(0, verb.clause.start) : other.tokens));
    return stems(this.tokens.slice(verb.end, verb.clause.end)).some((stem) => earlier.has(stem));
  }

  private names(concepts: Concept[]): boolean {
    for (let at = 0; at < concepts.length; at++) if (this.concepts.has(concepts[at] as Concept)) return true;
    return false;
  }

  private governs(verb: Mention, noun: Mention): boolean {
    if (noun.start === verb.start) return noun.end > verb.end + 1;
    // Words inside a longer quotation belong to it, not to the verb outside.
    const quoted = (at: number): boolean => this.tokens[at]?.quoted === true && this.tokens[at]?.kind !== 'mark';
    if (!quoted(verb.start) && quoted(noun.start) && (quoted(noun.start - 1) || quoted(noun.end))) return false;
    // Word order says little outside English, so the clause decides.
    if (this.language !== 'en') return true;
    if (noun.start > verb.start) return noun.start - verb.end <= OBJECT_REACH;
    const passive = this.beside(verb, 'be').some(({ end }) => end <= verb.start && end >= verb.start - 2);
    return passive && verb.start - noun.end <= OBJECT_REACH;
  }
}
