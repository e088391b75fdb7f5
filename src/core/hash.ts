import { hash } from 'node:crypto';
import { canonicalJson } from './canonical-json.js';

export function sha256(content: string | Uint8Array): string {
  return hash('sha256', content);
}

/** The SHA-256 of a value's canonical JSON. */
export function digestOf(value: unknown): string {
  return sha256(canonicalJson(value));
}
