export type { CallEvent, CallOutcome, LedgerEntry, RecordedHit, RecordedWarning } from '../ledger/entries.js';
export type { OpenItem } from '../ledger/run-state.js';
export { decideRun, type Decided, type Decision } from './decide.js';
export { goesOf, type Go } from './goes.js';
export { listRuns, readRun, type Run, type RunSummary } from './runs.js';
