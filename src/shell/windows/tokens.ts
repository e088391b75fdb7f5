// Splits PowerShell and cmd into commands and words. Anything beyond plain commands is marked, not guessed at.
import { HOLE, type Origin } from '../value.js';

export type Dialect = 'powershell' | 'cmd';

export interface Token {
  text: string;
  origins: Origin[];
  start: number;
  end: number;
  /** `group` is the inside of brackets, and `opaque` is syntax that is not read. */
  type: 'word' | 'separator' | 'pipe' | 'redirect' | 'group' | 'block' | 'opaque';
}

type LookUp = (name: string, isEnvironment: boolean) => { text: string; origins: readonly Origin[] };

const CLOSERS: Record<string, string> = { '(': ')', '{': '}' };

export function* tokenize(source: string, dialect: Dialect, lookUp: LookUp): Generator<Token> {
  for (let at = 0; at < source.length;) {
    const skipped = matchAt(dialect === 'cmd' ? /[ \t\r@]+|\^\r?\n/y : /[ \t\r,]+|`\r?\n|#.*/y, source, at);
    const token = skipped
      ? undefined
      : (operator(source, at, dialect) ?? group(source, at, dialect) ?? word(source, at, dialect, lookUp));
    if (token) yield token;
    at = token ? token.end : at + (skipped?.length ?? 1);
  }
}

function matchAt(pattern: RegExp, source: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(source)?.[0];
}

function operator(source: string, start: number, dialect: Dialect): Token | undefined {
  const text = matchAt(
    dialect === 'cmd' ? /&&?|\|\|?|\n|\d?>&\d|\d?>>?|</y : /&&|\|\|?|[;\n]|[\d*]?>&\d|[\d*]?>>?/y,
    source,
    start,
  );
  if (!text) return undefined;
  const type = text === '|' ? 'pipe' : /[<>]/.test(text) ? 'redirect' : 'separator';
  return { type, text, origins: [], start, end: start + text.length };
}

function group(source: string, start: number, dialect: Dialect): Token | undefined {
  const opener = matchAt(dialect === 'cmd' ? /\(/y : /[$@]?[({]/y, source, start);
  if (!opener || opener === '${') return undefined;
  const [open, from] = [opener.slice(-1), start + opener.length];
  let [depth, quote] = [1, ''];
  for (let at = from; at < source.length; at++) {
    const character = source.charAt(at);
    if (quote) quote = character === quote ? '' : quote;
    else if (character === '"' || character === "'") quote = character;
    else depth += Number(character === open) - Number(character === CLOSERS[open]);
    if (depth > 0) continue;
    return {
      type: open === '(' ? 'group' : 'block',
      text: source.slice(from, at),
      origins: [],
      start: from,
      end: at + 1,
    };
  }
  return { type: 'opaque', text: opener, origins: [], start, end: source.length };
}

const PIECES = {
  powershell:
    /@'\r?\n[^]*?(?:\n'@|$)|@"\r?\n[^]*?(?:\n"@|$)|'(?:[^']|'')*'|"(?:[^"`]|`[^]|"")*"|`[^]|\$\{[^}]*\}|[^\s;|&>,(){}'"`]+|&/y,
  cmd: /"[^"\n]*"|\^[^]|[^\s|&<>()"^]+/y,
};

function word(source: string, start: number, dialect: Dialect, lookUp: LookUp): Token {
  const token: Token = { type: 'word', text: '', origins: [], start, end: start };
  for (
    let piece = matchAt(PIECES[dialect], source, start);
    piece;
    piece = matchAt(PIECES[dialect], source, token.end)
  ) {
    if (piece === '&' && token.end > start) break;
    token.end += piece.length;
    const isLiteral = dialect === 'powershell' && /^@?'/.test(piece);
    if (!isLiteral && /\$\(|^\[[\w.]+\]::/.test(piece.replace(/`[^]/g, '_'))) token.type = 'opaque';
    token.text += isLiteral
      ? unquoted(piece).replaceAll("''", "'")
      : interpolate(piece, dialect, lookUp, token.origins);
    if (piece === '&') break;
  }
  return token.end > start ? token : { ...token, type: 'opaque', text: source.charAt(start), end: source.length };
}

function unquoted(piece: string): string {
  if (/^@["']/.test(piece)) return piece.slice(piece.indexOf('\n') + 1, -3);
  return /^["']/.test(piece) ? piece.slice(1, -1) : piece;
}

function interpolate(piece: string, dialect: Dialect, lookUp: LookUp, origins: Origin[]): string {
  const pattern = dialect === 'cmd' ? /\^[^]|%\w+%|%[%~]{0,2}\w|!\w+!/g : /`[^]|\$\{?(?:env:)?\w+\}?/gi;
  return unquoted(piece).replace(pattern, (found) => {
    if (/^[`^]/.test(found)) return found === '`n' ? '\n' : found.charAt(1);
    const value = lookUp(found.match(/\w+/g)?.at(-1) ?? '', dialect === 'cmd' || /env:/i.test(found));
    origins.push(...value.origins);
    return value.text || HOLE;
  });
}
