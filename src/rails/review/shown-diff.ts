import { structuredPatch } from 'diff';
import { shownLines, type ShownLine } from '../../model/index.js';
import type { ChangedFile } from '../check/result.js';

/** Enough to show the guard at the top of a handler, or its absence. */
const CONTEXT_LINES = 25;
/** Comparing costs the square of this. Past it, the whole file is shown as replaced. */
const MAX_EDITS = 2000;

/** The changed lines with their surroundings, masked, and numbered as in the new file. */
export function showChange({ path, before = '', after = '' }: ChangedFile): ShownLine[] {
  const [removed, added] = [shownLines(path, before), shownLines(path, after)];
  const textOf = (lines: ShownLine[]): string => lines.map(({ text }) => `${text}\n`).join('');
  const options = { context: CONTEXT_LINES, maxEditLength: MAX_EDITS };
  const patch = structuredPatch(path, path, textOf(removed), textOf(added), '', '', options);
  if (!patch)
    return [
      ...removed.map((line) => ({ ...line, line: 1, mark: '-' })),
      ...added.map((line) => ({ ...line, mark: '+' })),
    ];
  return patch.hunks.flatMap(({ newStart, lines }) => {
    let next = newStart;
    return lines.map((marked) => {
      const mark = marked.charAt(0);
      return { file: path, line: mark === '-' ? next : next++, text: marked.slice(1), mark };
    });
  });
}
