import { sha256 } from '../../core/hash.js';
import type { Span } from '../../core/lines.js';
import { mapTexts } from '../../core/map-texts.js';
import { findSecrets, isSecretValueFor } from '../../secrets/index.js';

/**
 * A JSON value with its secrets masked. Masked texts that differed still differ, so that a subject named
 * like a key cannot pass for another.
 */
export function maskDistinctly<Value>(value: Value): Value {
  return mapTexts(value, maskText);
}

function maskText(text: string, name: string): string {
  const found = findSecrets(text);
  if (found.length > 0) return maskEach(text, found);
  return isSecretValueFor(name, text) ? maskEach(text, [{ start: 0, end: text.length }]) : text;
}

function maskEach(text: string, secrets: readonly Span[]): string {
  const parts = secrets.map(({ start, end }, index) => {
    const before = text.slice(secrets[index - 1]?.end ?? 0, start);
    return `${before}[masked]~${sha256(text.slice(start, end)).slice(0, 12)}`;
  });
  return parts.join('') + text.slice(secrets.at(-1)?.end ?? 0);
}
