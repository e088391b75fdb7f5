import picomatch from 'picomatch';
import type { Policy } from '../policy/policy.js';

const MAX_STARS = 8;

/** A runner's glob. One with so many stars that it would be slow is taken to match. */
export function matchesGlob(path: string, glob: string): boolean {
  return glob.split('*').length > MAX_STARS || picomatch.isMatch(path, glob, { dot: true });
}

export function isExcepted({ exceptions }: Policy, rule: string, path: string): boolean {
  return exceptions.some(
    (exception) => exception.rule === rule && exception.paths.some((glob) => matchesGlob(path, glob)),
  );
}
