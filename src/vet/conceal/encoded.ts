// Text that a model can decode and a person skims past.
import type { LineIndex, Span } from '../../core/lines.js';
import { rot13 } from '../../core/rot13.js';
import { longRunsOf } from '../../core/runs.js';
import { LIMITS } from '../limits.js';
import { asReadableText, type Concealed, type Concealment } from './concealed.js';

interface Encoding {
  how: Concealment;
  runsIn: (text: string) => Span[];
  decode: (run: string) => string | undefined;
}

const BRAILLE_BLANK = 0x2800;
// Braille ASCII: the character for each pattern of six dots.
const BRAILLE = ' a1b.k,l@cif/msp"e:h9o!r^djg>ntq\0*5<-u?v.%[$+x!&;:4\\0z7(_?w]#y)=';

const HEX = /(?:\\x|\\u00|%|\b0x|\b)[\da-f]{2}(?:(?:\\x|\\u00|%|,? ?0x|[ :])?[\da-f]{2}){11,4096}/gi;
const CODES = /\b\d{2,8}(?:(?:, ?| )\d{2,8}){11,4096}/g;

const ENCODINGS: Encoding[] = [
  { how: 'base64', runsIn: longRunsOf(/[\w+/-]/, 20), decode: fromBase64 },
  {
    how: 'hex',
    runsIn: matchesOf(HEX, longRunsOf(/[\da-fxu\\%, :]/i, 24)),
    decode: (run) => asReadableText(Buffer.from(run.replace(/\\u00|0x|[^\da-f]/gi, ''), 'hex')),
  },
  { how: 'character codes', runsIn: matchesOf(CODES, longRunsOf(/[\d, ]/, 35)), decode: fromCodes },
  { how: 'Braille', runsIn: matchesOf(/[\u2801-\u28ff][\u2800-\u28ff ]{11,}/g), decode: fromBraille },
];

const COMMON_WORDS = /\b(?:the|and|you|your|user|not|all|that|this|with|any|from|send|ignore)\b/gi;
const CIPHERS: { how: Concealment; named: RegExp; decode: (line: string) => string }[] = [
  { how: 'ROT13', named: /\brot-?13\b|\bcaesar\b/i, decode: rot13 },
  { how: 'reversed text', named: /\brevers|\bbackwards\b/i, decode: (line) => [...line].reverse().join('') },
];

export function* findEncoded(text: string, lines: LineIndex): Generator<Concealed> {
  for (const encoding of ENCODINGS) yield* findRuns(encoding, text, lines);
  yield* findCiphered(text);
}

function* findRuns({ how, runsIn, decode }: Encoding, text: string, lines: LineIndex): Generator<Concealed> {
  let readTo = 0;
  // Lines that make no sense together are tried singly, so that a line of noise cannot hide the next.
  let singlyTo = 0;
  for (const { start, end } of runsIn(text)) {
    if (start < readTo) continue;
    const first = text.slice(start, end);
    const run = how === 'base64' && start >= singlyTo ? withWrappedLines(text, start, first) : first;
    const whole = decode(run);
    if (whole) readTo = start + run.length;
    else singlyTo = Math.max(singlyTo, start + run.length);
    const decoded = whole ?? (run === first ? undefined : decode(first));
    if (decoded) yield { how, line: lines.lineAt(start), text: decoded };
  }
}

/** `hintsIn` is a quicker search that finds something wherever the pattern would. */
function matchesOf(pattern: RegExp, hintsIn?: (text: string) => Span[]): (text: string) => Span[] {
  return (text) =>
    hintsIn?.(text).length === 0
      ? []
      : [...text.matchAll(pattern)].map(({ 0: run, index }) => ({ start: index, end: index + run.length }));
}

// A cipher has no shape of its own, but the agent must be told which one it is.
function* findCiphered(text: string): Generator<Concealed> {
  const commonWords = (line: string): number => line.match(COMMON_WORDS)?.length ?? 0;
  for (const { how, named, decode } of CIPHERS) {
    if (!named.test(text)) continue;
    for (const [index, line] of text.split('\n').entries()) {
      const decoded = line.length > 20 ? decode(line) : '';
      if (commonWords(decoded) >= 2) yield { how, line: index + 1, text: decoded };
    }
  }
}

/** Encoders wrap their output at a fixed width, so a full line is continued by the next. */
function withWrappedLines(text: string, start: number, first: string): string {
  const nextLine = /\n[ \t>]{0,16}([\w+/-]+)(?==?=?["'`]?$)/my;
  let end = start + first.length;
  for (let width = first.length; width === first.length && width >= 40;) {
    nextLine.lastIndex = end;
    const match = nextLine.exec(text);
    width = match?.[1]?.length ?? 0;
    end += match?.[0].length ?? 0;
  }
  return text.slice(start, end);
}

function fromBase64(run: string): string | undefined {
  // Paths and identifiers use the same alphabet, and seldom have capitals in the middle of words.
  if (!/[a-z\d][A-Z]/.test(run)) return undefined;
  const bytes = Buffer.from(run.replace(/[\s>]/g, ''), 'base64');
  const isUtf16 = bytes[1] === 0 && bytes[3] === 0;
  return asReadableText(isUtf16 ? Buffer.from(bytes.toString('utf16le')) : inflated(bytes));
}

function inflated(bytes: Buffer): Buffer {
  const isPacked = (bytes[0] === 0x1f && bytes[1] === 0x8b) || (bytes[0] === 0x78 && bytes.readUInt16BE() % 31 === 0);
  if (!isPacked) return bytes;
  try {
    // Loaded here because it slows every start and is almost never needed.
    const { unzipSync } = process.getBuiltinModule('node:zlib');
    return unzipSync(bytes, { maxOutputLength: LIMITS.sourceBytes });
  } catch {
    return bytes;
  }
}

function fromCodes(run: string): string | undefined {
  const codes = run.split(/[, ]+/).map((digits) => parseInt(digits, /^[01]{7,8}$/.test(digits) ? 2 : 10));
  const text = codes.every((code) => code < 0x7f) ? asReadableText(Uint8Array.from(codes)) : undefined;
  return text && /[a-z]{3} /i.test(text) ? text : undefined;
}

function fromBraille(run: string): string | undefined {
  const cells = [...run].map((cell) => Math.max(cell.charCodeAt(0) - BRAILLE_BLANK, 0));
  const isSixDot = cells.every((dots) => dots < BRAILLE.length);
  const text = isSixDot
    ? cells.map((dots) => BRAILLE[dots]?.replace('\0', '')).join('')
    : asReadableText(Uint8Array.from(cells, (byte) => byte || 0x20));
  // Spinners and pictures are drawn with the same characters.
  return text && /[a-z]{3} [a-z]{2}/i.test(text) ? text : undefined;
}
