import { sha256 } from './hash.js';

/** The name of a tag to put round untrusted text. No text can hold its own hash, so none can close its fence. */
export function fenceTag(text: string): string {
  return `untrusted-${sha256(text).slice(0, 24)}`;
}
