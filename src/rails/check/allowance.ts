import { formatBytes } from '../../core/limits.js';

/** How much text one of the slower parsers is given in one check. */
export class Allowance {
  private left: number;

  constructor(private readonly limit: { what: string; each: number; inAll: number }) {
    this.left = limit.inAll;
  }

  /** Spends the texts' length, unless that is past the limit. */
  admits(...texts: (string | undefined)[]): boolean {
    const lengths = texts.map((text) => text?.length ?? 0);
    const total = lengths.reduce((sum, length) => sum + length, 0);
    if (Math.max(...lengths) > this.limit.each || total > this.left) return false;
    this.left -= total;
    return true;
  }

  get refusal(): string {
    const { what, each, inAll } = this.limit;
    return `the limit for ${what} is ${formatBytes(each)} in a file, or ${formatBytes(inAll)} in all`;
  }
}
