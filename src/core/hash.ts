import { sha256 as sha256InScript } from '@noble/hashes/sha2.js';
import { KiB } from './limits.js';
import { canonicalJson } from './canonical-json.js';

// Loading node:crypto takes 4 ms, and a hook call hashes only a few hundred bytes.
let leftForScript = 4 * KiB;
let crypto: typeof import('node:crypto') | undefined;

export function sha256(content: string | Uint8Array): string {
  leftForScript -= content.length;
  if (leftForScript > 0) return Buffer.from(sha256InScript(Buffer.from(content))).toString('hex');
  return (crypto ??= process.getBuiltinModule('node:crypto')).hash('sha256', content);
}

/** The SHA-256 of a value's canonical JSON. */
export function digestOf(value: unknown): string {
  return sha256(canonicalJson(value));
}
