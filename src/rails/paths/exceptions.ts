import type { Policy } from '../policy/policy.js';
import { grantsAny } from './globs.js';
import { placeInRepository } from './place.js';

/** Of the rules that `check` adds. The rails apply their own exceptions, and a skill's are its waivers. */
export const LIFTABLE_CHECK_RULES = ['no-lethal-trifecta', 'dangerous-rbac', 'unread-change', 'not-evaluated'];

/** Whether the policy lifts this rule for this file, named from the repository's root. */
export function isExcepted({ exceptions }: Policy, rule: string, path: string): boolean {
  return exceptions.some((exception) => exception.rule === rule && grantsAny(exception.paths, placeInRepository(path)));
}
