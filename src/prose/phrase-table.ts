// Word lists, compiled to numbers. The build does this, so that no run has to.
import { fold } from './fold.js';
import { type ListId, NumberLists } from './number-lists.js';

/**
 * Phrases by concept, separated by commas or line breaks. Within a phrase, `a|b` is a choice, `a_b` is two words as
 * one choice, `a?` is optional, and `*` and `**` are a short and a long gap. A dictionary form matches every inflection,
 * and `=word` only itself.
 */
export type WordLists<Concept extends string> = Partial<Record<Concept, string>>;

/**
 * A concept or a lemma is known by its index here. All else is a list among the cells:
 *
 * - An opening is one way for a lemma to start a phrase, with the fields of `Opening`.
 * - A tail is the rest of a phrase: for each slot a choice, or the length of a gap, negated.
 * - A choice is 1 if it is optional, and then each alternative's first lemma and the list of its others.
 */
export interface PhraseTable<Concept> {
  concepts: Concept[];
  lemmas: string[];
  /** For each lemma, the list of its openings. */
  openings: ListId[];
  /** For each lemma, the list of the gates that it passes. */
  passes: ListId[];
  gateCount: number;
  cells: number[];
}

/** `gate` stands for the last choice that the phrase requires: no sentence without a start of it need be tried. */
export const Opening = { phrase: 0, concept: 1, gate: 2, otherLemmas: 3, tail: 4 } as const;
export const NO_GATE = 0;

const IDEOGRAPHS = /[\u3041-\u9fff]/;
const LONG_GAP_FACTOR = 3;

interface Lemma {
  number: number;
  openings: ListId[];
  passes: Set<number>;
}

export function compilePhrases<Concept extends string>(
  lists: WordLists<Concept>,
  shortGap: number,
): PhraseTable<Concept> {
  const compiler = new PhraseCompiler(shortGap);
  const entries = Object.entries(lists) as [Concept, string][];
  entries.forEach(([, list], concept) => {
    for (const phrase of fold(list).split(/[,\n]/)) if (phrase.trim()) compiler.add(phrase.trim(), concept);
  });
  return { concepts: entries.map(([concept]) => concept), ...compiler.finish() };
}

class PhraseCompiler {
  private readonly lists = new NumberLists();
  private readonly lemmas = new Map<string, Lemma>();
  private readonly gates = new Map<string, number>();
  private phraseCount = 0;

  constructor(private readonly shortGap: number) {}

  add(source: string, concept: number): void {
    const [head = '', ...slots] = source.split(' ');
    const phrase = this.phraseCount++;
    const tail = this.lists.add(slots.map((slot) => (isGap(slot) ? -this.gapOf(slot) : this.choiceOf(slot))));
    const lastRequired = slots.findLast((slot) => !isGap(slot) && !isOptional(slot));
    const gate = lastRequired === undefined ? NO_GATE : this.gateFor(lastRequired);
    for (const [first, others] of this.alternativesOf(head))
      first.openings.push(this.lists.add([phrase, concept, gate, others, tail]));
  }

  finish(): Omit<PhraseTable<never>, 'concepts'> {
    const lemmas = [...this.lemmas.values()];
    return {
      lemmas: [...this.lemmas.keys()],
      openings: lemmas.map(({ openings }) => this.lists.add(openings)),
      passes: lemmas.map(({ passes }) => this.lists.add([...passes])),
      gateCount: this.gates.size + 1,
      cells: this.lists.cells,
    };
  }

  private gapOf(slot: string): number {
    return slot === '**' ? this.shortGap * LONG_GAP_FACTOR : this.shortGap;
  }

  private choiceOf(slot: string): ListId {
    const alternatives = this.alternativesOf(isOptional(slot) ? slot.slice(0, -1) : slot);
    return this.lists.add([
      Number(isOptional(slot)),
      ...alternatives.flatMap(([first, others]) => [first.number, others]),
    ]);
  }

  private gateFor(slot: string): number {
    const gate = this.gates.get(slot) ?? this.gates.size + 1;
    this.gates.set(slot, gate);
    for (const [first] of this.alternativesOf(slot)) first.passes.add(gate);
    return gate;
  }

  private alternativesOf(choice: string): [first: Lemma, others: ListId][] {
    return choice.split('|').map((alternative) => {
      const [first = '', ...others] = wordsOf(alternative);
      return [this.lemmaOf(first), this.lists.add(others.map((word) => this.lemmaOf(word).number))];
    });
  }

  private lemmaOf(text: string): Lemma {
    const lemma = this.lemmas.get(text) ?? { number: this.lemmas.size, openings: [], passes: new Set() };
    this.lemmas.set(text, lemma);
    return lemma;
  }
}

const isGap = (slot: string): boolean => slot === '*' || slot === '**';
const isOptional = (slot: string): boolean => slot.endsWith('?');

function wordsOf(alternative: string): string[] {
  return IDEOGRAPHS.test(alternative) ? (alternative.match(/[a-z\d]+|[^_]/gu) ?? []) : alternative.split('_');
}
