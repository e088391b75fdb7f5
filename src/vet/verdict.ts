import { Exit, type ExitCode } from '../core/exit.js';
import type { Place, VetResult } from './result.js';

export const DEFAULT_THRESHOLD = 0.8;

export type Verdict = 'passed' | 'blocked' | 'incomplete';

/** What was found is reason enough to block a skill, even if part of it could not be read. */
export function verdictOf({ blocked, complete }: VetResult): Verdict {
  if (blocked) return 'blocked';
  return complete ? 'passed' : 'incomplete';
}

export function exitCodeOf({ blocked, complete }: VetResult): ExitCode {
  if (!complete) return Exit.undecided;
  return blocked ? Exit.blocked : Exit.passed;
}

export function placeOf({ file, line }: Place): string {
  return `${file}:${line}`;
}
