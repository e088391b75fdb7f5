// The library. Everything exported here is a promise to its users, so add to it on purpose.
export { BollardError, type ErrorDetails } from './core/errors.js';
export { vet } from './vet/index.js';
export type { VetOptions, VetReport } from './vet/options.js';
export type { Capability, Finding, Unread, VetResult } from './vet/result.js';
export {
  investigateLogs,
  readInvestigation,
  type ChangeResult,
  type InvestigateOptions,
  type Investigation,
  type Report as InvestigateReport,
} from './investigate/pipeline/index.js';
export { openModel, type Model, type ModelOptions } from './model/index.js';
export { modelPlanner } from './investigate/review/model-planner.js';
export type { Draft, Planner, PlannerAction, PlannerContext } from './investigate/loop/index.js';
export { judgeAction, type DescribedEffect, type Judgement } from './rails/judge-action.js';
export type { Action, Hit } from './rails/action.js';
export { checkDiff } from './rails/check/check.js';
export type { CheckFinding, CheckOptions, CheckResult } from './rails/check/result.js';
export { whatIf, type PlannedChange, type WhatIfOptions, type WhatIfReport } from './investigate/what-if/index.js';
export { decideRun, listRuns, readRun, type Decision, type Run, type RunSummary } from './rails/runs/index.js';
