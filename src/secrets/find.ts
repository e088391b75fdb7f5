import { findAssignedSecrets } from './assignments.js';
import { rememberingClean } from './clean-texts.js';
import { findLoginSecrets } from './logins.js';
import { findPrivateKeys } from './private-keys.js';
import { findProviderTokens } from './provider-tokens.js';
import type { Secret } from './secret.js';

const SHORTEST_TEXT = 12;
const MAX_SECRETS = 5000;
const FINDERS = [findPrivateKeys, findProviderTokens, findLoginSecrets, findAssignedSecrets];

const searchOnce = rememberingClean(search);

/** The credentials in a text, in order and without overlap. Placeholders, references and hashes are not among them. */
export function findSecrets(text: string): Secret[] {
  return text.length < SHORTEST_TEXT ? [] : searchOnce(text);
}

function search(text: string): Secret[] {
  const found: Secret[] = [];
  for (const finder of FINDERS) {
    for (const secret of finder(text)) {
      // To search on would take long, so all of it counts as one.
      if (found.push(secret) > MAX_SECRETS) return [{ kind: 'flood of credentials', start: 0, end: text.length }];
    }
  }
  // The sort is stable, so of two that start together the more specific name stands.
  const merged: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end);
    else merged.push(secret);
  }
  return merged;
}
