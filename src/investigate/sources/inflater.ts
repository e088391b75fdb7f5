import { gunzipSync } from 'node:zlib';
import { BollardError, errorMessage } from '../../core/errors.js';
import { formatBytes } from '../../core/limits.js';

/** The most by which any gzip data can inflate. */
const HIGHEST_RATIO = 1032;

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/** Inflates the compressed parts of one record or body, which share one limit. */
export class Inflater {
  private left: number;

  constructor(private readonly limit: number) {
    this.left = limit;
  }

  /** The limit was passed, and that has been reported. */
  get spent(): boolean {
    return this.left < 0;
  }

  /** Bytes that are not gzip are returned as they are. */
  inflate(bytes: Buffer): Buffer {
    if (!isGzip(bytes)) return bytes;
    try {
      const inflated = gunzipSync(bytes, { maxOutputLength: Math.max(this.left, 1) });
      this.left = Math.max(this.left - inflated.length, 0);
      return inflated;
    } catch (error) {
      // Damage may be found only at the end, so a damaged part is charged the most that it could have given.
      this.left = error instanceof RangeError ? -1 : Math.max(this.left - bytes.length * HIGHEST_RATIO, 0);
      const cause = this.spent ? `it inflates past the limit of ${formatBytes(this.limit)}` : errorMessage(error);
      throw new BollardError(`a compressed message cannot be read: ${cause}`, { cause: error });
    }
  }
}
