// A run of characters, cut into the words, marks and addresses that it holds.
import { fold } from './fold.js';

export type TokenKind = 'word' | 'ideograph' | 'number' | 'mark' | 'url' | 'email' | 'host' | 'path' | 'flag';

export interface Piece {
  kind: TokenKind;
  /** In lower case and without accents. */
  text: string;
  capital: boolean;
  /** All in capitals. */
  acronym?: boolean;
}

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

const piece = (kind: TokenKind, text: string): Piece => ({
  kind,
  text: fold(text),
  capital: /^\p{Lu}/u.test(text),
  acronym: /^[A-Z]+$/.test(text),
});

/** Peels off the punctuation that clings to a word. */
export function splitChunk(chunk: string): Piece[] {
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
