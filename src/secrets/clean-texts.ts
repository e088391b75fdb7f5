import { ownCopy } from '../core/memoise.js';

const MAX_LENGTH = 200;
const MAX_TEXTS = 10_000;

/** A search that remembers the short texts in which it found nothing. Audit events repeat the same names without end. */
export function rememberingClean<Found>(search: (text: string) => Found[]): (text: string) => Found[] {
  const clean = new Set<string>();
  return (text) => {
    if (text.length > MAX_LENGTH) return search(text);
    if (clean.has(text)) return [];
    const found = search(text);
    if (clean.size >= MAX_TEXTS) clean.clear();
    if (found.length === 0) clean.add(ownCopy(text));
    return found;
  };
}
