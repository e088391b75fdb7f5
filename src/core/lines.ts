/** Offsets into a string: `start` is included and `end` is not. */
export interface Span {
  start: number;
  end: number;
}

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** Turns offsets into lines and columns, both counted from 1. */
export class LineIndex {
  private readonly starts = [0];

  constructor(private readonly text: string) {
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.starts.push(at + 1);
  }

  get count(): number {
    return this.starts.length;
  }

  lineAt(offset: number): number {
    let low = 0;
    let high = this.starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return low + 1;
  }

  startOf(line: number): number {
    return this.starts[line - 1] ?? this.text.length;
  }

  textOf(line: number): string {
    const next = this.starts[line];
    return this.text.slice(this.startOf(line), next === undefined ? undefined : next - 1);
  }

  /** The fields that an error needs to point at this offset. */
  locate(offset: number): { line: number; column: number; excerpt: string } {
    const line = this.lineAt(offset);
    return { line, column: offset - this.startOf(line) + 1, excerpt: this.textOf(line) };
  }
}
