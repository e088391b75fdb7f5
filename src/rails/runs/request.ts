import { randomUUID } from 'node:crypto';
import { bollardHome } from '../../core/home.js';
import { changeRun } from '../ledger/append.js';
import { LEDGER_VERSION } from '../ledger/entries.js';
import { runFiles, type RunFiles } from '../ledger/files.js';
import { recordedReason } from './reason.js';
import { findRun, runStates, type HomeOption } from './runs.js';

export interface Request extends HomeOption {
  why: string;
  /** The project that the agent works in. */
  root: string;
  run?: string;
}

/** Records a blocker for a person. It lifts nothing. */
export function recordRequest({ why, root, run, home = bollardHome() }: Request): { run: string; item: number } {
  const reason = recordedReason(why);
  const files = run === undefined ? callersRun(home, root) : findRun(home, run);
  return changeRun(files, ({ state, record }) => {
    if (state.startedAt === '') record({ type: 'start', version: LEDGER_VERSION, run: files.id, client: 'none', root });
    return { run: files.id, item: record({ type: 'request', why: reason }).sequence };
  });
}

// Clients do not tell a command which session started it, but the hook has just seen that command.
function callersRun(home: string, root: string): RunFiles {
  const states = runStates(home).filter((state) => state.root === root);
  const caller = states.find(({ recent }) => recent.at(-1)?.key.includes('bollard request')) ?? states[0];
  return runFiles(home, caller?.id ?? randomUUID());
}
