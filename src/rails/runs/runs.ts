// Finding runs and reading them.
import { BollardError } from '../../core/errors.js';
import { bollardHome } from '../../core/home.js';
import type { LedgerEntry } from '../ledger/entries.js';
import { readEntries, readHead, runFiles, runIdOf, runIds, type RunFiles } from '../ledger/files.js';
import { applyEntry, emptyState, haltingItem, type OpenItem, type RunState } from '../ledger/run-state.js';
import { readAndVerify, type LedgerProblem } from '../ledger/verify.js';

export interface HomeOption {
  /** Where the ledgers are. The default is $BOLLARD_HOME, or else ~/.bollard. */
  home?: string;
}

export interface RunSummary extends Pick<
  RunState,
  'id' | 'client' | 'root' | 'profile' | 'startedAt' | 'updatedAt' | 'counts'
> {
  /** `waiting`: something is queued for a person, and the agent may go on. */
  status: 'halted' | 'waiting' | 'clear';
  open: OpenItem[];
}

export interface Run extends RunSummary {
  entries: LedgerEntry[];
  /** What `verify` finds wrong with its ledger. */
  problems: LedgerProblem[];
}

/** The runs, latest first. With `root`, only those of that project. */
export function listRuns({ home = bollardHome(), root }: HomeOption & { root?: string } = {}): RunSummary[] {
  return runStates(home)
    .filter((state) => root === undefined || state.root === root)
    .map(summarize);
}

/** One run with its entries. A unique start of its id is enough. */
export function readRun(id: string, { home = bollardHome() }: HomeOption = {}): Run {
  const files = findRun(home, id);
  const { entries, problems } = readAndVerify(files);
  return { ...summarize(stateOf(files)), entries, problems };
}

export function runStates(home: string): RunState[] {
  return runIds(home)
    .map((id) => stateOf(runFiles(home, id)))
    .filter(({ updatedAt }) => updatedAt !== '')
    .sort((one, other) => other.updatedAt.localeCompare(one.updatedAt));
}

export function findRun(home: string, id: string): RunFiles {
  const ids = runIds(home);
  const exact = runIdOf(id);
  const [match, other] = ids.includes(exact) ? [exact] : ids.filter((known) => id !== '' && known.startsWith(id));
  if (match === undefined)
    throw new BollardError(`there is no run "${id}"`, { advice: '`bollard runs --all` lists them.' });
  if (other !== undefined) {
    throw new BollardError(`"${id}" could be ${match} or ${other}`, { advice: 'Give more of the id.' });
  }
  return runFiles(home, match);
}

function stateOf(files: RunFiles): RunState {
  const head = readHead(files);
  if (head) return head.state;
  const state = emptyState(files.id);
  for (const entry of readEntries(files)) if (entry) applyEntry(state, entry);
  return state;
}

export function summarize(state: RunState): RunSummary {
  const { id, client, root, profile, startedAt, updatedAt, counts, open } = state;
  const waiting = open.length > 0 ? 'waiting' : 'clear';
  const status = haltingItem(state) ? 'halted' : waiting;
  return { id, status, client, root, profile, startedAt, updatedAt, counts, open };
}
