import { sha256 } from '../../core/hash.js';
import { maskDeep } from '../../secrets/index.js';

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
  const [masked = ''] = Object.values(maskDeep({ [name]: text }));
  const distinct = masked === text ? text : `${masked}~${sha256(text).slice(0, 12)}`;
  if (remembered.size >= REMEMBERED_TEXTS) remembered.clear();
  if (key.length <= REMEMBERED_LENGTH) remembered.set(key, distinct);
  return distinct;
}
