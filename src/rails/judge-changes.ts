import type { Hit } from './action.js';
import { applyRules } from './engine/apply-rules.js';
import type { FileChange } from './engine/facts.js';
import { placeInRepository } from './paths/place.js';
import type { Policy } from './policy/policy.js';
import { rulesOf } from './rules/index.js';

export interface FileVersions {
  /** From the root of the repository. */
  path: string;
  /** Absent for a new file. */
  before?: string;
  /** Absent for a deleted file. */
  after?: string;
}

/**
 * The rules that these changes break, judged as the hook would judge them and without looking at a disk.
 * A hit of one of the team's soft rules is marked `soft`.
 */
export function judgeChanges(files: readonly FileVersions[], policy: Policy): Promise<Hit[]> {
  const changes = files.map(({ path, before, after }): FileChange => {
    return { kind: after === undefined ? 'delete' : 'write', place: placeInRepository(path), before, after };
  });
  return applyRules(rulesOf(policy), { effects: [], changes, reads: [], policy });
}
