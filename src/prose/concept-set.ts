// Rules ask hundreds of questions of each sentence, and nearly all end at "it names no such thing".
import type { Concept } from './lexicon/index.js';

/** Concepts as numbers, for a question that is asked of every sentence. */
export type ConceptNumbers = readonly number[];

const numbers = new Map<Concept, number>();

function numberOf(concept: Concept): number {
  let number = numbers.get(concept);
  if (number === undefined) numbers.set(concept, (number = numbers.size));
  return number;
}

export function numbersOf(concepts: readonly Concept[]): ConceptNumbers {
  return concepts.map(numberOf);
}

/** A set of concepts, in rows of 32 bits. A shift counts only its lowest five bits, so `1 << number` is within a row. */
export class ConceptSet {
  private readonly rows = [0, 0, 0, 0, 0, 0, 0, 0, 0];

  add(concept: Concept): void {
    const number = numberOf(concept);
    const row = number >> 5;
    while (this.rows.length <= row) this.rows.push(0);
    this.rows[row] = (this.rows[row] as number) | (1 << number);
  }

  has(concept: Concept): boolean {
    return this.hasNumber(numberOf(concept));
  }

  hasAny(wanted: ConceptNumbers): boolean {
    for (let at = 0; at < wanted.length; at++) if (this.hasNumber(wanted[at] as number)) return true;
    return false;
  }

  private hasNumber(number: number): boolean {
    const row = number >> 5;
    return row < this.rows.length && ((this.rows[row] as number) & (1 << number)) !== 0;
  }
}
