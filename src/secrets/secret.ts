import type { Span } from '../core/lines.js';

export interface Secret extends Span {
  /** For people: "AWS access key". */
  kind: string;
}
