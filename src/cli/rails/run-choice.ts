import { BollardError } from '../../core/errors.js';
import { projectRoot } from '../../rails/policy/load-policy.js';
import { listRuns } from '../../rails/runs/index.js';

/**
 * The run that was named, or with `--last` this project's latest. `preferWaiting` passes over later runs in which
 * nothing waits, such as a person's own session beside the halted one.
 */
export function chosenRun(
  named: string | undefined,
  last: boolean | undefined,
  { preferWaiting = false } = {},
): string {
  if ((named !== undefined) === Boolean(last)) {
    throw new BollardError('name one run, or pass --last', { advice: '`bollard runs` lists them.' });
  }
  if (named !== undefined) return named;
  const runs = listRuns({ root: projectRoot(process.cwd()) });
  const run = runs.find(({ status }) => preferWaiting && status !== 'clear') ?? runs[0];
  if (run) return run.id;
  throw new BollardError('this project has no runs', {
    advice: 'Go to the project that the agent works in, or name a run from `bollard runs --all`.',
  });
}
