import type { Span } from '../core/lines.js';

export interface Secret extends Span {
  /** For people: "AWS access key". */
  kind: string;
}

/** The credentials in a text, in order. */
export function findSecrets(text: string): Secret[] {
  return [...text.matchAll(/\b(?:AKIA[A-Z2-7]{16}|gh[pousr]_\w{36}|sk[-_][\w-]{32,})/g)].map((match) => ({
    kind: 'API key',
    start: match.index,
    end: match.index + match[0].length,
  }));
}

/** The text with each secret replaced. Lines keep their numbers. */
export function maskSecrets(text: string): string {
  return findSecrets(text).reduceRight(
    (masked, { start, end }) => `${masked.slice(0, start)}[masked]${masked.slice(end)}`,
    text,
  );
}

/** A copy of a JSON value with every string masked. */
export function maskDeep<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value), (_key, item: unknown) =>
    typeof item === 'string' ? maskSecrets(item) : item,
  ) as Value;
}
