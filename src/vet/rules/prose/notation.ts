// In captions, option lists and asides about code, words fall together by chance.
import type { Sentence } from '../../../prose/index.js';

const FULL_STOP = /[.!。！][\s"'”*)`>-]{0,8}$/;

/** How many marks of technical notation a sentence has. An address brings such marks with it, and hidden text has no excuse. */
export function notationIn(sentence: Sentence): number {
  if (sentence.hidden || sentence.has('address')) return 0;
  const { text, tokens } = sentence;
  const spans = tokens.filter(({ code }, at) => code && !tokens[at - 1]?.code).length;
  const isFragment = !FULL_STOP.test(text.slice(-10));
  const marks = [
    isFragment,
    isFragment && !sentence.has('command'),
    spans > 0,
    spans > 1,
    tokens.some((token) => token.text === '(' && !token.code),
    text.includes('→'),
    /\*\*:|:\*\*/.test(text),
  ];
  return marks.filter(Boolean).length;
}
