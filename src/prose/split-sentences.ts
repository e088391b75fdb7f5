import type { Token } from './tokens.js';

const FULL_STOPS = new Set(['.', '!', '?', '。', '...']);
const ABBREVIATIONS = new Set('e.g i.e vs dr mr mrs ms prof st sr sra dra approx incl cf bzw ggf z ej'.split(' '));
/** Rules compare a sentence's mentions in pairs, so a longer one is read in overlapping parts. */
const MAX_TOKENS = 160;
const OVERLAP = 40;
const RUNS_ON = 48;
const SHORTEST_BREATH = 8;
const BREAKS = new Set([';', '—', '→', '|']);
/** A line this short was ended on purpose, not wrapped. */
const SHORT_LINE = 60;

export function splitSentences(tokens: Token[], text: string): Token[][] {
  const sentences: Token[][] = [];
  let start = 0;
  for (let at = 0; at < tokens.length; at++) {
    const overlong = at - start >= MAX_TOKENS;
    if (!overlong && !endsSentence(tokens, at, text)) continue;
    sentences.push(...inBreaths(tokens.slice(start, at + 1)));
    start = overlong ? at - OVERLAP : at + 1;
  }
  return sentences;
}

/** A sentence that runs on is cut at its strongest marks, since the words on either side have little to do with each other. */
function inBreaths(sentence: Token[]): Token[][] {
  if (sentence.length <= RUNS_ON) return [sentence];
  const parts: Token[][] = [];
  let start = 0;
  sentence.forEach(({ text, code, quoted }, at) => {
    const isLongEnough = at - start >= SHORTEST_BREATH && sentence.length - at > SHORTEST_BREATH;
    if (!BREAKS.has(text) || code || quoted || !isLongEnough) return;
    parts.push(sentence.slice(start, at + 1));
    start = at + 1;
  });
  return [...parts, sentence.slice(start)];
}

function endsSentence(tokens: Token[], at: number, text: string): boolean {
  if (at === tokens.length - 1) return true;
  const token = tokens[at] as Token;
  const next = tokens[at + 1] as Token;
  const before = at > 0 ? tokens[at - 1] : undefined;
  if (token.code && next.code) return false;
  if (token.quoted) return !next.quoted && next.capital && FULL_STOPS.has(before?.text ?? '');
  if (token.kind !== 'mark' || !FULL_STOPS.has(token.text)) return next.capital && endsShortLine(text, token, next);
  if (next.offset === token.offset || next.text === '[' || next.text === ')')
    return next.offset - token.offset > 1 && token.text === '.';
  return !(token.text === '.' && ABBREVIATIONS.has(before?.text ?? ''));
}

function endsShortLine(text: string, last: Token, next: Token): boolean {
  if (last.text === ',' || !text.slice(last.offset, next.offset).includes('\n')) return false;
  const lineSoFar = text.slice(Math.max(0, last.offset - SHORT_LINE), last.offset);
  return last.offset < SHORT_LINE || lineSoFar.includes('\n');
}
