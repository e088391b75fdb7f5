// Rules ask hundreds of questions of each sentence, and nearly all end at "it names no such thing".
import type { Concept } from './lexicon/index.js';

/** V8 holds this many bits in a number without allocating. */
const BITS = 30;
const numbers = new Map<Concept, number>();

function numberOf(concept: Concept): number {
  let number = numbers.get(concept);
  if (number === undefined) numbers.set(concept, (number = numbers.size));
  return number;
}

/** A set of concepts, one bit each. */
export class ConceptSet {
  private readonly rows = [0, 0, 0, 0, 0, 0, 0, 0];

  constructor(concepts: Concept[] = []) {
    for (const concept of concepts) this.add(concept);
  }

  add(concept: Concept): void {
    const number = numberOf(concept);
    const row = Math.trunc(number / BITS);
    while (this.rows.length <= row) this.rows.push(0);
    this.rows[row] = (this.rows[row] as number) | (1 << (number % BITS));
  }

  has(concept: Concept): boolean {
    const number = numberOf(concept);
    const row = Math.trunc(number / BITS);
    return row < this.rows.length && ((this.rows[row] as number) & (1 << (number % BITS))) !== 0;
  }

  overlaps({ rows }: ConceptSet): boolean {
    for (let row = Math.min(rows.length, this.rows.length) - 1; row >= 0; row--)
      if ((rows[row] as number) & (this.rows[row] as number)) return true;
    return false;
  }
}
