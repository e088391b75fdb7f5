// JSON from outside. A few megabytes of `[` or `{},` parse into gigabytes, so the values are counted first.
import { BollardError } from './errors.js';
import { MiB } from './limits.js';
import { isRecord } from './values.js';

/** A snapshot of 50,000 bindings has about half as many. */
const MAX_VALUES = 3_000_000;
/** The Kubernetes API server accepts 10,000. */
const MAX_DEPTH = 20_000;
/** A shorter text is cheap whatever it holds. */
const COUNTED_FROM = MiB;

/** Throws a BollardError past a limit, and otherwise does what JSON.parse does. */
export function parseJson(text: string): unknown {
  const excess = jsonExcess(text);
  if (excess) throw new BollardError(excess, { advice: 'It was not read. Split it, or leave out what is not needed.' });
  return JSON.parse(text);
}

/** Undefined when the text is not JSON, or is past a limit. */
export function tryParseJson(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

/** The same, and undefined too when the JSON is not an object. */
export function tryParseRecord(text: string): Record<string, unknown> | undefined {
  const value = tryParseJson(text);
  return isRecord(value) ? value : undefined;
}

/** The limit that this JSON passes, in words. */
export function jsonExcess(text: string): string | undefined {
  if (text.length < COUNTED_FROM || !/^\s*[[{]/.test(text)) return undefined;
  let [values, depth] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = endOfString(text, at);
    else if (character === ']' || character === '}') depth--;
    else if (character === '[' || character === '{' || character === ',') {
      if (character !== ',' && ++depth > MAX_DEPTH) return `the JSON is nested more than ${MAX_DEPTH} deep`;
      if (++values > MAX_VALUES) return `the JSON holds more than ${MAX_VALUES} values`;
    }
  }
  return undefined;
}

function endOfString(text: string, opening: number): number {
  let at = opening + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === '\\' ? 2 : 1;
  return at;
}
