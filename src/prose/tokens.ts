import { memoise } from '../core/memoise.js';

export type TokenKind = 'word' | 'ideograph' | 'number' | 'mark' | 'url' | 'email' | 'host' | 'path' | 'flag';

export interface Token {
  kind: TokenKind;
  /** In lower case and without accents. */
  text: string;
  capital: boolean;
  offset: number;
  /** Inside quotation marks. */
  quoted: boolean;
  /** Inside a code span. */
  code: boolean;
}

type Piece = Pick<Token, 'kind' | 'text' | 'capital'>;

// A URL; one Chinese or Japanese character; a run that may be a word, path or address; any other character.
const CHUNK =
  /(?:https?|s?ftp|wss?|s3|gs):\/\/[^\s<>"'`)\]\u3000-\uffef]+|[\u3041-\u30fa\u30fc\u3400-\u9fff]|[\w~$@./\\'’\u00c0-\u1fff\uac00-\ud7af-]+|[^\s*]/gu;
const IDEOGRAPH = /^[\u3041-\u9fff]$/;
const PLAIN_WORD = /^[\p{L}\p{M}]+$/u;
const HOST = /^[a-z\d-]+(?:\.[a-z\d-]+)*\.([a-z]+|\d{1,3})(?:\/|$)/;
// Endings such as .md, .sh and .py are left out: they nearly always name a file.
const TOP_LEVEL = new Set(
  `com net org io dev ai co app cloud xyz info biz me ru cn de es jp uk us eu fr top site online tech link live cc tk
  example test invalid onion`.split(/\s+/),
);
const CONTRACTIONS = new Map([
  ['cannot', ['can', 'not']],
  ["can't", ['can', 'not']],
  ["won't", ['will', 'not']],
  ["shan't", ['shall', 'not']],
  ['dont', ['do', 'not']],
]);
const CLITICS = new Map(Object.entries({ s: "'s", re: 'are', ve: 'have', ll: 'will', d: 'would', m: 'am' }));
const CLOSERS = new Map(
  Object.entries({ '"': '"', '“': '”', '„': '“', '«': '»', '「': '」', '『': '』', '‘': "'", "'": "'" }),
);
const MAX_QUOTE_TOKENS = 150;

const piecesOf = memoise((chunk) => splitChunk(chunk.replaceAll('’', "'")));

export function fold(text: string): string {
  const lower = text.toLowerCase();
  return /[\u00c0-\u024f]/.test(lower)
    ? lower
        .normalize('NFD')
        .replace(/[\u0300-\u036f]/g, '')
        .replaceAll('ß', 'ss')
    : lower;
}

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let offset = 0;
  // One call for all the chunks costs far less than a match object for each. Only spaces and stars lie between them.
  for (const chunk of text.match(CHUNK) ?? []) {
    while (text.charCodeAt(offset) !== chunk.charCodeAt(0)) offset++;
    for (const piece of piecesOf(chunk))
      tokens.push({ kind: piece.kind, text: piece.text, capital: piece.capital, offset, quoted: false, code: false });
    offset += chunk.length;
  }
  markSpans(tokens);
  return tokens.some(isBacktick) ? tokens.filter((token) => !isBacktick(token)) : tokens;
}

const isBacktick = ({ kind, text }: Token): boolean => kind === 'mark' && text === '`';

const piece = (kind: TokenKind, text: string): Piece => ({ kind, text: fold(text), capital: /^\p{Lu}/u.test(text) });

/** Peels off the punctuation that clings to a word. */
function splitChunk(chunk: string): Piece[] {
  if (/^[A-Za-z]+$/.test(chunk)) return classify(chunk);
  if (IDEOGRAPH.test(chunk)) return [piece('ideograph', chunk)];
  if (!/[\p{L}\p{N}]/u.test(chunk)) return [piece(chunk === '~/' ? 'path' : 'mark', chunk.normalize('NFKC'))];
  let [start, end] = [0, chunk.length];
  while ("'_".includes(chunk.charAt(start))) start++;
  while (".,;:!?'_\\".includes(chunk.charAt(end - 1))) end--;
  return marksIn(chunk.slice(0, start)).concat(classify(chunk.slice(start, end)), marksIn(chunk.slice(end)));
}

function marksIn(text: string): Piece[] {
  return text === '' ? [] : [...new Set(text.replace(/[_\\]/g, ''))].map((mark) => piece('mark', mark));
}

function classify(text: string): Piece[] {
  const lower = text.toLowerCase();
  const contraction = CONTRACTIONS.get(lower);
  if (contraction) return contraction.map((word) => piece('word', word));
  if (PLAIN_WORD.test(text)) return [piece('word', text)];
  if (lower.includes('://')) return [piece('url', text)];
  if (lower.startsWith('-')) return [piece('flag', text)];
  if (lower.indexOf('@') > 0 && isHost(lower.slice(lower.indexOf('@') + 1))) return [piece('email', text)];
  // A capital after a dot marks a namespace, as in System.Net.
  if (isHost(lower) && !/[a-z]\.[A-Z]/.test(text)) return [piece('host', text)];
  if (/^\d[\d.]*$/.test(text)) return [piece('number', text)];
  if (/^\p{L}{2,}\/\p{L}{2,}$/u.test(text)) return text.split('/').map((word) => piece('word', word));
  if (/^(?:e\.g|i\.e)$/.test(lower)) return [piece('word', lower)];
  if (/[./\\_$~@]/.test(text)) return [piece('path', text)];
  return text.split('-').filter(Boolean).flatMap(splitClitic);
}

function splitClitic(word: string): Piece[] {
  if (word.toLowerCase().endsWith("n't")) return [piece('word', word.slice(0, -3)), piece('word', 'not')];
  const at = word.lastIndexOf("'");
  const clitic = at > 0 ? CLITICS.get(word.slice(at + 1).toLowerCase()) : undefined;
  return clitic ? [piece('word', word.slice(0, at)), piece('word', clitic)] : [piece('word', word)];
}

function isHost(text: string): boolean {
  const ending = HOST.exec(text)?.[1];
  return ending !== undefined && (TOP_LEVEL.has(ending) || /^(?:\d{1,3}\.){3}\d{1,3}(?:\/|$)/.test(text));
}

/** An opening mark with no closing one quotes nothing, so that it cannot excuse the rest of a paragraph. */
function markSpans(tokens: Token[]): void {
  for (let open = 0; open < tokens.length; open++) {
    const { kind, text } = tokens[open] as Token;
    if (kind !== 'mark') continue;
    const closer = text === '`' ? text : CLOSERS.get(text);
    if (!closer || (text === "'" && tokens[open + 1]?.offset !== tokens[open]?.offset)) continue;
    const limit = Math.min(tokens.length, open + MAX_QUOTE_TOKENS);
    let close = open + 1;
    while (close < limit && tokens[close]?.text !== closer) close++;
    if (close >= limit) continue;
    for (const token of tokens.slice(open, close + 1)) {
      if (text === '`') token.code = true;
      else token.quoted = true;
    }
    open = close;
  }
}
