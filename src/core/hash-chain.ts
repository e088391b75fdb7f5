// A chain shows damage and casual edits. Someone who owns the file can rewrite all of it.
import { digestOf } from './hash.js';

export interface ChainLink {
  /** From 1. */
  sequence: number;
  hash: string;
}

export interface ChainBreak {
  /** The position, from 1, of the first entry that does not hold. */
  position: number;
  problem: 'missing' | 'edited';
}

/** The entry with its place in the chain: the hash covers its content and the entry before it. */
export function chainEntry<Entry extends object>(entry: Entry, previous: ChainLink | undefined): Entry & ChainLink {
  const numbered = { ...entry, sequence: (previous?.sequence ?? 0) + 1 };
  return { ...numbered, hash: digestOf([previous?.hash ?? null, numbered]) };
}

export function findChainBreak(entries: Iterable<ChainLink>): ChainBreak | undefined {
  let previous: ChainLink | undefined;
  for (const entry of entries) {
    const { hash, ...content } = entry;
    const expected = chainEntry(content, previous);
    if (entry.sequence !== expected.sequence) return { position: expected.sequence, problem: 'missing' };
    if (hash !== expected.hash) return { position: expected.sequence, problem: 'edited' };
    previous = entry;
  }
  return undefined;
}
