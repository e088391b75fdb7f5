import type { Piece } from './pieces.js';
import { type Term, termsOf } from './terms.js';

export interface Token extends Piece {
  term: Term;
  offset: number;
  /** Inside quotation marks. */
  quoted: boolean;
  /** Inside a code span. */
  code: boolean;
}

// A URL; one Chinese or Japanese character; a run that may be a word, path or address; any other character.
const CHUNK =
  /(?:https?|s?ftp|wss?|s3|gs):\/\/[^\s<>"'`)\]\u3000-\uffef]+|[\u3041-\u30fa\u30fc\u3400-\u9fff]|[\w~$@./\\'’\u00c0-\u1fff\uac00-\ud7af-]+|[^\s*]/gu;
const CLOSERS = new Map(
  Object.entries({ '"': '"', '“': '”', '„': '“', '«': '»', '「': '」', '『': '』', '‘': "'", "'": "'" }),
);
const MAX_QUOTE_TOKENS = 150;

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let offset = 0;
  // One call for all the chunks costs far less than a match object for each. Only spaces and stars lie between them.
  for (const chunk of text.match(CHUNK) ?? []) {
    while (text.charCodeAt(offset) !== chunk.charCodeAt(0)) offset++;
    for (let term = termsOf(chunk) ?? undefined; term; term = term.next)
      tokens.push({
        kind: term.kind,
        text: term.text,
        capital: term.capital,
        term,
        offset,
        quoted: false,
        code: false,
      });
    offset += chunk.length;
  }
  markSpans(tokens);
  return tokens.some(isBacktick) ? tokens.filter((token) => !isBacktick(token)) : tokens;
}

const isBacktick = ({ kind, text }: Token): boolean => kind === 'mark' && text === '`';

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
