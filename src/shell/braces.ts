import { LimitReached, MAX_BRACE_WORDS } from './limits.js';
import { HOLE } from './value.js';

/** The choices in one `{a,b}` or `{1..3}`, as shell text. */
export function braceChoices(brace: string): string[] {
  const inside = brace.slice(1, -1);
  const [, from, to] = /^(-?\d+|[A-Za-z])\.\.(-?\d+|[A-Za-z])(?:\.\.-?\d+)?$/.exec(inside) ?? [];
  const choices = from && to ? sequence(from, to) : splitAtCommas(inside);
  if (choices.length > MAX_BRACE_WORDS) throw new LimitReached('a brace expands to too many words');
  return choices;
}

const LONGEST_SEQUENCE = 64;

function sequence(from: string, to: string): string[] {
  const numeric = /\d/.test(from);
  const [first, last] = numeric ? [Number(from), Number(to)] : [from.charCodeAt(0), to.charCodeAt(0)];
  const length = Math.abs(last - first) + 1;
  if (!(length <= LONGEST_SEQUENCE)) return numeric ? [from, to] : [HOLE];
  const steps = Array.from({ length }, (_, step) => first + step * Math.sign(last - first));
  return steps.map((step) => (numeric ? String(step) : String.fromCharCode(step)));
}

function splitAtCommas(text: string): string[] {
  const choices: string[] = [];
  let [start, depth, quote] = [0, 0, ''];
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (character === '\\' && quote !== "'") at++;
    else if (quote) quote = character === quote ? '' : quote;
    else if (character === '"' || character === "'") quote = character;
    else if (character === '{' || character === '(') depth++;
    else if (character === '}' || character === ')') depth--;
    else if (character === ',' && depth === 0) {
      choices.push(text.slice(start, at));
      start = at + 1;
    }
  }
  return [...choices, text.slice(start)];
}
