import { findAssignedSecrets } from './assignments.js';
import { findLoginSecrets } from './logins.js';
import { findPrivateKeys } from './private-keys.js';
import { findProviderTokens } from './provider-tokens.js';
import type { Secret } from './secret.js';

const SHORTEST_TEXT = 12;

// Audit events repeat the same few names without end, so short texts that held nothing are remembered.
const REMEMBERED = { length: 200, texts: 10_000 };
const knownClean = new Set<string>();

/** The credentials in a text, in order and without overlap. Placeholders, references and hashes are not among them. */
export function findSecrets(text: string): Secret[] {
  if (text.length > REMEMBERED.length) return search(text);
  if (text.length < SHORTEST_TEXT || knownClean.has(text)) return [];
  const found = search(text);
  if (knownClean.size >= REMEMBERED.texts) knownClean.clear();
  // A copy, because a slice would keep the whole file that it was cut from in memory.
  if (found.length === 0) knownClean.add(JSON.parse(JSON.stringify(text)) as string);
  return found;
}

function search(text: string): Secret[] {
  // The sort is stable, so of two that start together the more specific name stands.
  const found = [
    ...findPrivateKeys(text),
    ...findProviderTokens(text),
    ...findLoginSecrets(text),
    ...findAssignedSecrets(text),
  ];
  const merged: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end);
    else merged.push(secret);
  }
  return merged;
}
