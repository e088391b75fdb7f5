// String literals of both languages.
import type { ScriptLanguage } from '../language.js';
import { textNode, type Node } from './nodes.js';
import type { Syntax } from './tree.js';

const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|u\{([\da-fA-F]{1,6})\}|U([\da-fA-F]{8})|([0-7]{1,3})|([^]))/g;
const SIMPLE_ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', v: '\v', '\n': '' };
const MAX_CODE_POINT = 0x10ffff;

function unescape(text: string, language: ScriptLanguage): string {
  if (!text.includes('\\')) return text;
  return text.replace(ESCAPE, (whole, ...groups: (string | undefined)[]) => {
    const [byte, short, braced, long, octal, other] = groups;
    if (other !== undefined) {
      const keepsBackslash = language === 'python' && !`\\'"`.includes(other);
      return SIMPLE_ESCAPES[other] ?? (keepsBackslash ? whole : other);
    }
    const code = octal === undefined ? parseInt(byte ?? short ?? braced ?? long ?? '', 16) : parseInt(octal, 8);
    return code <= MAX_CODE_POINT ? String.fromCodePoint(code) : whole;
  });
}

/** A literal's quotes, and how to read what stands between them. */
interface Quoting {
  opening: number;
  closing: number;
  decode: (text: string) => string;
}

function quotingOf({ text }: Syntax, language: ScriptLanguage): Quoting {
  const form = language === 'python' ? /^([a-zA-Z]{0,2})("""|'''|"|')/ : /^()(["'`])/;
  const [opening = '', prefix = '', quote = ''] = form.exec(text) ?? [];
  const closed = text.length >= opening.length + quote.length && text.endsWith(quote);
  const decode = (raw: string): string => {
    const single = /f/i.test(prefix) ? raw.replaceAll('{{', '{').replaceAll('}}', '}') : raw;
    return /r/i.test(prefix) ? single : unescape(single, language);
  };
  return { opening: opening.length, closing: closed ? quote.length : 0, decode };
}

const isSlot = ({ name }: Syntax): boolean => name === 'FormatReplacement' || name === 'Interpolation';

export function lowerString(literal: Syntax, language: ScriptLanguage, lowerSlot: (slot: Syntax) => Node): Node {
  const { opening, closing, decode } = quotingOf(literal, language);
  const { span } = literal;
  const textBetween = (from: number, to: number): Node =>
    textNode(span, decode(literal.text.slice(from - span.start, to - span.start)));
  const parts: Node[] = [];
  let at = span.start + opening;
  for (const slot of literal.children.filter(isSlot)) {
    parts.push(textBetween(at, slot.span.start), lowerSlot(slot));
    at = slot.span.end;
  }
  const last = textBetween(at, span.end - closing);
  return parts.length === 0 ? last : { type: 'template', parts: [...parts, last], span };
}
