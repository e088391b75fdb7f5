import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, test } from 'vitest';

/** The program's path, looking in these folders and then on PATH. */
export function findProgram(name, folders = []) {
  return [...folders, ...(process.env.PATH ?? '').split(delimiter)]
    .map((folder) => join(folder, name))
    .find(existsSync);
}

/**
 * A suite that needs real programs, given as `{ 'what it is': pathOrUndefined }`.
 * When one is missing the suite is skipped with the reason, and under CI=true it fails.
 */
export function describeWith(needs, title, ...rest) {
  const missing = Object.keys(needs).filter((name) => !needs[name]);
  if (missing.length === 0) return describe(title, ...rest);
  const reason = `needs ${missing.join(' and ')}; .ci/run shows how to install it`;
  test(title, (context) => {
    if (process.env.CI === 'true') throw new Error(reason);
    console.warn(`skipped "${title}": ${reason}`);
    context.skip(reason);
  });
}
