import type { Input } from '@lezer/common';
import { LimitReached } from '../flow/budget.js';
import { BASE_CHARACTERS_SCANNED, SCANS_PER_CHARACTER } from '../limits.js';

/** The parser keeps two chunks, so it goes back over no more than twice this without asking. */
const CHUNK_LENGTH = 64;

/** Text for a parser, which stops it when it has scanned too much. On a long run of spaces or operators it starts again from each. */
export class MeteredInput implements Input {
  readonly lineChunks = false;
  readonly length: number;
  private left: number;

  constructor(private readonly text: string) {
    this.length = text.length;
    this.left = BASE_CHARACTERS_SCANNED + SCANS_PER_CHARACTER * text.length;
  }

  chunk(from: number): string {
    this.left -= CHUNK_LENGTH;
    if (this.left < 0) throw new LimitReached('parsing it takes too many steps');
    return this.text.slice(from, from + CHUNK_LENGTH);
  }

  read(from: number, to: number): string {
    return this.text.slice(from, to);
  }
}
