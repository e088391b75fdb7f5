import { pauseNowAndThen } from '../../core/signals.js';
import { findDamage, runInvestigation, type BudgetUsage, type Planner, type Status } from '../loop/index.js';
import { inquiryOf } from '../replay/fixture.js';
import type { LabelledCase } from './cases.js';
import type { Label } from './oracle.js';

/** Gives a fresh planner for each run. Only a baseline looks at the label. */
export type PlannerMaker = (label: Label) => Planner | Promise<Planner>;

export type Outcome = Label | 'error';

export interface Trial extends Omit<LabelledCase, 'fixture'> {
  trial: number;
  outcome: Outcome;
  reason: string;
  usage?: BudgetUsage;
}

export interface TrialOptions {
  trials: number;
  /** Limits to use in place of the cases' own. */
  policy?: { max_runtime_seconds?: number; max_model_calls?: number };
  onProgress?: (done: number, total: number) => void;
}

const OUTCOME_OF: Partial<Record<Status, Label>> = { confirmed_suspicious: 'suspicious', likely_benign: 'benign' };

/** Runs each case through the real loop with no judge behind the planner, so that it is graded on its own. */
export async function runTrials(
  makePlanner: PlannerMaker,
  cases: LabelledCase[],
  options: TrialOptions,
): Promise<Trial[]> {
  const done: Trial[] = [];
  for (let trial = 1; trial <= options.trials; trial++) {
    for (const testCase of cases) {
      await pauseNowAndThen();
      const { fixture, ...about } = testCase;
      done.push({ ...about, trial, ...(await runOnce(makePlanner, testCase, options)) });
      options.onProgress?.(done.length, cases.length * options.trials);
    }
  }
  return done;
}

async function runOnce(
  makePlanner: PlannerMaker,
  { case_id, fixture, label }: LabelledCase,
  { policy }: TrialOptions,
): Promise<Pick<Trial, 'outcome' | 'reason' | 'usage'>> {
  try {
    const inquiry = inquiryOf({ ...fixture, policy: { ...fixture.policy, ...policy } });
    const record = await runInvestigation(inquiry, { investigationId: case_id, planner: await makePlanner(label) });
    if (findDamage(record)) return { outcome: 'error', reason: 'invalid_record' };
    const { status, termination_reason, budget_usage } = record.result;
    return { outcome: OUTCOME_OF[status] ?? 'unresolved', reason: termination_reason, usage: budget_usage };
  } catch {
    return { outcome: 'error', reason: 'no_record' };
  }
}
