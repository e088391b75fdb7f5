import { printable } from './escape.js';

export interface FrameSource {
  line: number;
  text: string;
  /** From 1. Without it nothing is underlined. */
  column?: number;
  length?: number;
}

const WIDTH = 160;

/** One numbered line with its span underlined. A long line is shown around the span. */
export function codeFrame({ line, text, column, length = 1 }: FrameSource): string {
  const show = (part: string): string => printable(part.replace(/[\t\n]/g, ' '));
  const start = (column ?? 1) - 1;
  const from = start + Math.min(length, WIDTH / 2) > WIDTH ? start - WIDTH / 4 : 0;
  const end = Math.min(start + length, from + WIDTH);
  const before = (from > 0 ? '…' : '') + show(text.slice(from, start));
  const span = show(text.slice(start, end));
  const after = show(text.slice(end, from + WIDTH)) + (text.length > from + WIDTH ? '…' : '');
  const source = `  ${line} | ${before}${span}${after}`;
  if (column === undefined) return source;
  return `${source}\n  ${' '.repeat(String(line).length)} | ${' '.repeat(before.length)}${'^'.repeat(span.length || 1)}`;
}
