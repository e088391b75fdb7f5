// The soft rules. They warn and refuse nothing, and are light enough to run before every write.
import { oneLine } from '../../core/escape.js';
import { maskSecrets } from '../../secrets/index.js';
import { isExcepted } from '../paths/exceptions.js';
import type { Policy } from '../policy/policy.js';

import { noInventedAc } from './no-invented-ac.js';
import { noNoiseComments } from './no-noise-comments.js';
import type { Project, SoftInput, SoftRule, WrittenFile } from './rule.js';
import { testsNeedInfra } from './tests-need-infra.js';

export { projectAt } from './project.js';
export type { Project, WrittenFile };

export const softRules: readonly SoftRule[] = [testsNeedInfra, noNoiseComments, noInventedAc];

export interface SoftWarning {
  rule: string;
  path: string;
  line: number;
  quote: string;
  why: string;
  fix: string;
}

const QUOTE_WIDTH = 160;
const MAX_WARNINGS_PER_RULE = 100;

/** `task` holds the stems of the task's words; without it no criterion counts as invented. */
export function softWarnings(
  file: WrittenFile,
  project: Project,
  policy: Policy,
  task?: ReadonlySet<string>,
): SoftWarning[] {
  const { path } = file;
  const lines = file.after.split('\n');
  let earlier: Set<string> | undefined;
  // A line that only moved, or was indented, is not new.
  const isAdded = (index: number): boolean =>
    !(earlier ??= new Set(file.before?.split('\n').map((line) => line.trim()))).has(lines[index]?.trim() ?? '');
  const input: SoftInput = { ...file, lines, isAdded, project, task };
  return softRules.flatMap((rule) => {
    const indexes = firstFew(rule.check(input));
    if (indexes.length === 0 || isExcepted(policy, rule.id, path)) return [];
    return indexes.map((index) => {
      const quote = oneLine(maskSecrets(lines[index] ?? ''), QUOTE_WIDTH);
      return { rule: rule.id, path, line: index + 1, quote, why: rule.why, fix: rule.fix };
    });
  });
}

function firstFew(indexes: Iterable<number>): number[] {
  const kept: number[] = [];
  for (const index of indexes) if (kept.push(index) === MAX_WARNINGS_PER_RULE) break;
  return kept;
}
