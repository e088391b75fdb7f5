import { Exit } from '../../core/exit.js';
import { projectRoot } from '../../rails/policy/load-policy.js';
import { listRuns, readRun } from '../../rails/runs/index.js';
import { note, print, printJson, printJsonLine, raiseExitCode } from '../output.js';
import { chosenRun } from './run-choice.js';
import { describeRun, tableOfRuns } from './run-text.js';
import type { ListFlags, ShowFlags } from './runs.js';

export function list({ all, limit, format }: ListFlags): void {
  const found = listRuns({ root: all ? undefined : projectRoot(process.cwd()) });
  const runs = found.filter(({ status }, index) => index < limit || status !== 'clear');
  if (format === 'json') printJson(runs);
  else if (format === 'jsonl') runs.forEach(printJsonLine);
  else if (runs.length > 0) print(tableOfRuns(runs, { withProject: all }));
  else print(all ? 'There are no runs.' : 'This project has no runs. `bollard runs --all` lists those of others.');
  if (runs.length < found.length) note(`${found.length - runs.length} more; raise --limit to list them.`);
}

export function show(named: string | undefined, { last, calls, format }: ShowFlags): void {
  const run = readRun(chosenRun(named, last ?? named === undefined));
  if (format === 'json') printJson(run);
  else print(describeRun(run, { withPassed: calls }));
  if (run.problems.length > 0) raiseExitCode(Exit.blocked);
}
