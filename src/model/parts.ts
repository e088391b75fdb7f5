// Files as a model reads them: numbered lines, in parts of a bounded size, with quotes traced back to their lines.
import { z } from 'zod';
import { oneLine } from '../core/escape.js';
import { groupBy } from '../core/values.js';
import { PART_LENGTH } from './limits.js';
import { asShown } from './prompt.js';

export interface ShownLine {
  file: string;
  line: number;
  text: string;
  /** For a diff: `+` added, `-` removed (numbered as the line that follows it), or a space. */
  mark?: string;
}

export type Part = ShownLine[];

export const citationFields = {
  file: z.string().min(1).max(4096),
  line: z.int().min(1),
  quote: z.string().min(1).max(1000).describe('Copied exactly from that line, without its number.'),
};

export interface Citation {
  file: string;
  line: number;
  quote: string;
}

const SEGMENT_LENGTH = 4000;
const SEGMENT_OVERLAP = 200;
/** How much of a part's end opens the next, so that a sentence on the border is read whole once. */
const PART_OVERLAP = 1500;
const NUMBERING_LENGTH = 10;

/** Masks the file whole, since a key can span lines and parts. */
export function shownLines(file: string, text: string): ShownLine[] {
  const lines = asShown(text).split('\n');
  if (lines.at(-1) === '') lines.pop();
  return lines.map((content, index) => ({ file, line: index + 1, text: content }));
}

/** Every line is in some part, and nothing is cut. */
export function splitIntoParts(lines: ShownLine[]): Part[] {
  const parts: Part[] = [];
  let [part, length]: [Part, number] = [[], 0];
  for (const line of lines.flatMap(segmentsOf)) {
    if (length + lengthOf(line) > PART_LENGTH) {
      parts.push(part);
      part = tailOf(part).filter(({ file }) => file === line.file);
      length = part.reduce((sum, kept) => sum + lengthOf(kept), 0);
    }
    length += lengthOf(line) + (part.at(-1)?.file === line.file ? 0 : line.file.length);
    part.push(line);
  }
  return part.length > 0 ? [...parts, part] : parts;
}

export function renderPart(part: Part): string {
  const sections = [...groupBy(part, ({ file }) => file)].map(([file, lines]) => {
    const numbered = lines.map(({ line, mark = '', text }) => `${line}${mark}| ${text}`);
    return [`File: ${shownName(file)}`, ...numbered].join('\n');
  });
  return sections.join('\n\n');
}

/** The line where the quote starts: of several, the nearest to the one cited. White space does not count. */
export function findQuote(part: Part, { file, line, quote }: Citation): ShownLine | undefined {
  const lines = part.filter((shown) => shownName(shown.file) === file);
  const texts = lines.map(({ text }) => withoutSpace(text));
  const [whole, wanted] = [texts.join(''), withoutSpace(quote)];
  if (wanted === '') return undefined;
  const lineAtOffset = lines.flatMap((shown, index) => Array<ShownLine>(texts[index]?.length ?? 0).fill(shown));
  let nearest: ShownLine | undefined;
  for (let at = whole.indexOf(wanted); at >= 0; at = whole.indexOf(wanted, at + 1)) {
    const found = lineAtOffset[at];
    if (found && (!nearest || Math.abs(found.line - line) <= Math.abs(nearest.line - line))) nearest = found;
  }
  return nearest;
}

function segmentsOf(line: ShownLine): ShownLine[] {
  const segments = [{ ...line, text: line.text.slice(0, SEGMENT_LENGTH) }];
  for (let end = SEGMENT_LENGTH; end < line.text.length; end += SEGMENT_LENGTH - SEGMENT_OVERLAP) {
    const start = end - SEGMENT_OVERLAP;
    segments.push({ ...line, text: line.text.slice(start, start + SEGMENT_LENGTH) });
  }
  return segments;
}

function tailOf(part: Part): Part {
  let length = 0;
  return part.slice(part.findLastIndex((line) => (length += lengthOf(line)) > PART_OVERLAP) + 1);
}

const lengthOf = ({ text }: ShownLine): number => text.length + NUMBERING_LENGTH;
const shownName = (file: string): string => oneLine(asShown(file));
const withoutSpace = (text: string): string => text.replace(/\s+/g, '');
