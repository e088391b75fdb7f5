import { sha256 } from '../../core/hash.js';
import type { Span } from '../../core/lines.js';
import { findSecrets, maskDeep } from '../../secrets/index.js';

const REMEMBERED_TEXTS = 50_000;
const REMEMBERED_LENGTH = 200;

// Names, verbs and groups repeat without end, and a search for secrets costs far more than a look-up.
const remembered = new Map<string, string>();

/**
 * A copy of a JSON value with its secrets masked. Masked texts that differed still differ, so that a subject named
 * like a key cannot pass for another.
 */
export function maskDistinctly<Value>(value: Value): Value {
  return maskField('', value) as Value;
}

function maskField(name: string, value: unknown): unknown {
  if (typeof value === 'string') return maskText(name, value);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => maskField('', item));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [maskText('', key), maskField(key, item)]));
}

function maskText(name: string, text: string): string {
  const key = `${name.length}:${name}${text}`;
  const known = remembered.get(key);
  if (known !== undefined) return known;
  const distinct = maskEach(text, secretsIn(name, text));
  if (remembered.size >= REMEMBERED_TEXTS) remembered.clear();
  if (key.length <= REMEMBERED_LENGTH) remembered.set(key, distinct);
  return distinct;
}

function secretsIn(name: string, text: string): Span[] {
  const found = findSecrets(text);
  if (found.length > 0 || name === '') return found;
  const [masked] = Object.values(maskDeep({ [name]: text }));
  return masked === text ? [] : [{ start: 0, end: text.length }];
}

function maskEach(text: string, secrets: readonly Span[]): string {
  const parts = secrets.map(({ start, end }, index) => {
    const before = text.slice(secrets[index - 1]?.end ?? 0, start);
    return `${before}[masked]~${sha256(text.slice(start, end)).slice(0, 12)}`;
  });
  return parts.join('') + text.slice(secrets.at(-1)?.end ?? 0);
}
