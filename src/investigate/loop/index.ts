export { systemClock, type Clock } from './clock.js';
export { ToolExecutionError } from './errors.js';
export { describeRead } from './evidence.js';
export { findDamage } from './journal.js';
export type * from './ports.js';
export * from './record.js';
export { runInvestigation } from './run.js';
export { exitCodeOf, isConclusive } from './verdict.js';
