// String literals of both languages.
import type { ScriptLanguage } from '../language.js';
import { textNode, type Node } from './nodes.js';
import type { SourceText, Syntax } from './tree.js';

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

export const STRING_NODES = new Set(['String', 'FormatString', 'TemplateString']);
const isSlot = ({ name }: Syntax): boolean => name === 'FormatReplacement' || name === 'Interpolation';

/** The literal's runs of text, and the expressions between them. */
function piecesOf(literal: Syntax, language: ScriptLanguage): (SourceText | Syntax)[] {
  const { opening, closing, decode } = quotingOf(literal, language);
  const { start, end } = literal.span;
  const textBetween = (from: number, to: number): SourceText => ({
    text: decode(literal.text.slice(from - start, to - start)),
    span: { start: from, end: Math.max(from, to) },
  });
  const pieces: (SourceText | Syntax)[] = [];
  let at = start + opening;
  for (const slot of literal.children.filter(isSlot)) {
    pieces.push(textBetween(at, slot.span.start), slot);
    at = slot.span.end;
  }
  return [...pieces, textBetween(at, end - closing)];
}

export function lowerString(literal: Syntax, language: ScriptLanguage, lowerSlot: (slot: Syntax) => Node): Node {
  const { span } = literal;
  const parts = piecesOf(literal, language).map((piece) =>
    'children' in piece ? lowerSlot(piece) : textNode(span, piece.text),
  );
  return parts.length === 1 && parts[0] ? parts[0] : { type: 'template', parts, span };
}

/** The text of a literal, with an ellipsis for each expression in it. */
export function stringText(literal: Syntax, language: ScriptLanguage): string {
  return piecesOf(literal, language)
    .map((piece) => ('children' in piece ? '…' : piece.text))
    .join('');
}
