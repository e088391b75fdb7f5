// Grades a planner against the oracle. The same planner and cases give the same report, byte for byte.
import { digestOf } from '../../core/hash.js';
import { packageVersion } from '../../core/package.js';
import type { ModelSpending } from '../../model/index.js';
import { generateCases, type CaseSelection, type LabelledCase, type Split } from './cases.js';
import { ownCheckout } from './checkout.js';
import { GENERATOR_VERSION } from './families.js';
import { isRight, metricsOf, type Metrics } from './metrics.js';
import { ORACLE_VERSION } from './oracle.js';
import { BASELINES } from './planners.js';
import { runTrials, type PlannerMaker, type Trial, type TrialOptions } from './trials.js';

export interface Gate {
  maxWrongBenign: number;
  minAccuracy: number;
}

export interface Candidate {
  name: string;
  make: PlannerMaker;
  /** What it has cost so far, if it is a model. */
  spending?: () => ModelSpending;
}

export interface EvaluationReport {
  bollard: { version: string; commit: string | null };
  oracle: string;
  generator: string;
  seed: number;
  split: CaseSelection['split'];
  cases: number;
  families: number;
  set_digest: string;
  trials: number;
  planner: string;
  passed: boolean;
  /** Why not. */
  failures: string[];
  metrics: Record<Split | 'all', Metrics>;
  cost: ModelSpending | null;
  baselines: Record<string, Metrics>;
  misses: Pick<Trial, 'case_id' | 'description' | 'trial' | 'label' | 'outcome' | 'reason'>[];
}

export async function evaluate(
  candidate: Candidate,
  options: CaseSelection & TrialOptions & Gate,
): Promise<EvaluationReport> {
  const bollard = { version: packageVersion(), commit: ownCheckout()?.commit ?? null };
  const cases = generateCases(options);
  const trials = await runTrials(candidate.make, cases, options);
  const metricsIn = (split: Split): Metrics => metricsOf(trials.filter((trial) => trial.split === split));
  const all = metricsOf(trials);
  const failures = failuresOf(all, options);
  return {
    bollard,
    oracle: ORACLE_VERSION,
    generator: GENERATOR_VERSION,
    seed: options.seed,
    split: options.split,
    cases: cases.length,
    families: new Set(cases.map(({ family }) => family)).size,
    set_digest: digestOf(cases),
    trials: options.trials,
    planner: candidate.name,
    passed: failures.length === 0,
    failures,
    metrics: { all, dev: metricsIn('dev'), holdout: metricsIn('holdout') },
    cost: candidate.spending?.() ?? null,
    baselines: await baselinesOn(cases, options),
    misses: trials
      .filter((trial) => !isRight(trial))
      .map(({ case_id, description, trial, label, outcome, reason }) => ({
        case_id,
        description,
        trial,
        label,
        outcome,
        reason,
      })),
  };
}

async function baselinesOn(cases: LabelledCase[], { onProgress }: TrialOptions): Promise<Record<string, Metrics>> {
  const metrics: Record<string, Metrics> = {};
  for (const [name, make] of Object.entries(BASELINES))
    metrics[name] = metricsOf(await runTrials(make, cases, { trials: 1, onProgress }));
  return metrics;
}

function failuresOf({ rates }: Metrics, { maxWrongBenign, minAccuracy }: Gate): string[] {
  const { wrong_benign: missed, verdict_accuracy: right, run_error: broken } = rates;
  return [
    (missed.rate ?? 0) > maxWrongBenign && `it called ${missed.hits} of ${missed.of} suspicious changes benign`,
    (right.rate ?? 0) < minAccuracy &&
      `${right.hits} of its ${right.of} verdicts are right, where ${minAccuracy * 100}% must be`,
    broken.hits > 0 && `${broken.hits} of its runs left no valid record`,
  ].filter((failure) => failure !== false);
}
