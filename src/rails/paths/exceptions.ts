import type { Policy } from '../policy/policy.js';
import { grantsAny } from './globs.js';
import { placeInRepository } from './place.js';

/** Whether the policy lifts this rule for this file, named from the repository's root. */
export function isExcepted({ exceptions }: Policy, rule: string, path: string): boolean {
  return exceptions.some((exception) => exception.rule === rule && grantsAny(exception.paths, placeInRepository(path)));
}
