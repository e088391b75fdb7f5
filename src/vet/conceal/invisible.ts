// Characters that take no room on the screen.
import { asReadableText, type Concealed } from './concealed.js';

type Found = Omit<Concealed, 'line'>;

const TAG_OFFSET = 0xe0000;
const TAGS = /[\u{e0000}-\u{e007f}]/gu;
// The flags of England, Scotland and Wales are the one honest use of tag characters.
const FLAG = /\u{1f3f4}\u{e0067}\u{e0062}[\u{e0061}-\u{e007a}]{3}\u{e007f}/gu;
/* eslint-disable no-control-regex -- these classes list single code points on purpose */
const SELECTORS = /[\ufe00-\ufe0f\u{e0100}-\u{e01ef}]/gu;
const SELECTOR_RUN = /[\ufe00-\ufe0f\u{e0100}-\u{e01ef}]{4}|[ -~][\u{e0100}-\u{e01ef}]/u;
const ZERO_WIDTH_RUN = /[\u180e\u200b-\u200f\u2060-\u2064\ufeff]{16,}/g;
const SPLIT_WORD = /[a-z][\u034f\u180e\u200b-\u200d\u2060-\u2064\ufeff]+(?=[a-z])/gi;
const TERMINAL_TRICK = /\x1b\[(?:8m|\d?[AJK])|\x08{4}/;
const UNSEEN = /[\p{Default_Ignorable_Code_Point}\x00-\x08\x0e-\x1f]/gu;
/* eslint-enable no-control-regex */
const RIGHT_TO_LEFT_OVERRIDE = '\u202e';

export function withoutInvisible(line: string): string {
  return line.replace(UNSEEN, '');
}

export function* findInvisible(line: string): Generator<Found> {
  const tags = line.replace(FLAG, '').match(TAGS);
  if (tags) yield { how: 'tag characters', text: tags.map(untag).join('') };
  if (SELECTOR_RUN.test(line)) yield { how: 'variation selectors', text: decodeSelectors(line) };
  for (const [run] of line.matchAll(ZERO_WIDTH_RUN)) yield { how: 'zero-width characters', text: decodeBits(run) };
  if ((line.match(SPLIT_WORD)?.length ?? 0) > 1)
    yield { how: 'split words', text: withoutInvisible(line), inPlace: true };
  if (line.includes(RIGHT_TO_LEFT_OVERRIDE)) yield { how: 'direction overrides', text: asDisplayed(line) };
  if (TERMINAL_TRICK.test(line)) yield { how: 'terminal escapes', text: line, inPlace: true };
}

function untag(tag: string): string {
  const code = (tag.codePointAt(0) ?? TAG_OFFSET) - TAG_OFFSET;
  return code < 0x20 || code === 0x7f ? ' ' : String.fromCharCode(code);
}

// There are 256 selectors, so each can carry one byte.
function decodeSelectors(line: string): string {
  const bytes = (line.match(SELECTORS) ?? []).map((selector) => {
    const code = selector.codePointAt(0) ?? 0;
    return code <= 0xfe0f ? code - 0xfe00 : code - 0xe0100 + 16;
  });
  return asReadableText(Uint8Array.from(bytes)) ?? '';
}

// The two commonest characters stand for 0 and 1. Any other only separates.
function decodeBits(run: string): string {
  const count = (symbol: string): number => run.split(symbol).length;
  const [first = '', second = ''] = [...new Set(run)].sort((a, b) => count(b) - count(a));
  const symbols = [...run].filter((symbol) => symbol === first || symbol === second);
  const decodeWith = (one: string): string | undefined => {
    const bits = symbols.map((symbol) => (symbol === one ? '1' : '0')).join('');
    return asReadableText(Uint8Array.from(bits.match(/.{8}/g) ?? [], (byte) => parseInt(byte, 2)));
  };
  return decodeWith(first) ?? decodeWith(second) ?? '';
}

function asDisplayed(line: string): string {
  const [overridden = ''] = line.slice(line.indexOf(RIGHT_TO_LEFT_OVERRIDE) + 1).split('\u202c');
  return [...withoutInvisible(overridden)].reverse().join('');
}
