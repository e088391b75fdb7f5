// A waiver accepts one rule's findings in one file, for as long as that file's content stays the same.
import type { Place } from '../result.js';

export const UNREAD_RULE = 'unread-content';

export interface Waiver {
  skill: string;
  rule: string;
  file: string;
  /** Without it, the whole file. */
  line?: number;
  sha256: string;
  reason: string;
}

export interface Waivable {
  name: string;
  hashes: ReadonlyMap<string, string>;
}

export function waiverFor(item: Place & { rule: string }, skill: Waivable, waivers: Waiver[]): Waiver | undefined {
  return waivers.find(
    ({ skill: name, rule, file, line = item.line, sha256 }) =>
      name === skill.name &&
      rule === item.rule &&
      file === item.file &&
      line === item.line &&
      sha256 === contentHash(item.file, skill.hashes),
  );
}

/** The hash of the file, or of the archive that holds it. */
export function contentHash(file: string, hashes: ReadonlyMap<string, string>): string | undefined {
  const cut = file.lastIndexOf('/');
  return hashes.get(file) ?? (cut < 0 ? undefined : contentHash(file.slice(0, cut), hashes));
}
