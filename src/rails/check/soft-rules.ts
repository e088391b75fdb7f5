import { countLineBreaks } from '../../core/lines.js';
import { pauseNowAndThen } from '../../core/signals.js';
import type { Policy } from '../policy/policy.js';
import { softWarnings, type Project } from '../soft/index.js';
import { stemsOf } from '../soft/words.js';
import type { FileChange } from './diff.js';
import { finding, type Finding } from './finding.js';
import { MAX_FINDINGS, MAX_LINES_FOR_SOFT_RULES } from './limits.js';

export async function softFindings(
  files: readonly FileChange[],
  project: Project,
  policy: Policy,
  task: string | undefined,
): Promise<Finding[]> {
  const taskStems = task === undefined ? undefined : new Set(stemsOf(task));
  const most = Math.max(MAX_FINDINGS, policy.softWarningLimit);
  const found: Finding[] = [];
  for (const { path, moved, before, after, binary } of files) {
    if (after === undefined || binary) continue;
    if (found.length >= most) return [...found, note(`The soft rules stopped at ${most} findings.`)];
    await pauseNowAndThen();
    const written = { path, before: moved ?? before, after };
    if (hasTooManyLines(written.after) || hasTooManyLines(written.before)) {
      found.push(note(`The soft rules read at most ${MAX_LINES_FOR_SOFT_RULES} lines in a file.`, path));
      continue;
    }
    for (const { path: file, ...warning } of softWarnings(written, project, policy, taskStems))
      found.push({ ...warning, file, level: 'warning' });
  }
  return found;
}

function hasTooManyLines(text = ''): boolean {
  return text.length > MAX_LINES_FOR_SOFT_RULES && countLineBreaks(text) > MAX_LINES_FOR_SOFT_RULES;
}

function note(why: string, file?: string): Finding {
  return finding('not-evaluated', { level: 'note', file, why });
}
