import { isSecretValueFor } from './assignments.js';
import { findSecrets } from './find.js';

const MASK = '[masked]';

/** The text with each secret replaced. Lines keep their numbers. */
export function maskSecrets(text: string): string {
  let masked = '';
  let copiedTo = 0;
  for (const { start, end } of findSecrets(text)) {
    masked += text.slice(copiedTo, start) + text.slice(start, end).replace(/[^\n]+/g, MASK);
    copiedTo = end;
  }
  return masked + text.slice(copiedTo);
}

/** A copy of a JSON value with every string masked. A field's name counts as it would in `name: value`. */
export function maskDeep<Value>(value: Value): Value {
  return maskField('', value) as Value;
}

function maskField(name: string, value: unknown): unknown {
  if (typeof value === 'string') return isSecretValueFor(name, value) ? MASK : maskSecrets(value);
  if (typeof value !== 'object' || value === null || value instanceof Date) return value;
  if (Array.isArray(value)) return value.map((item) => maskField('', item));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [maskSecrets(key), maskField(key, item)]));
}
