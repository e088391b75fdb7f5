import { groupBy } from '../../core/values.js';
import type { Label } from './oracle.js';
import { allRightChance, mean, rateOf, type Rate } from '../../core/statistics.js';
import type { Outcome, Trial } from './trials.js';

export const LABELS: Label[] = ['suspicious', 'benign', 'unresolved'];
export const OUTCOMES: Outcome[] = [...LABELS, 'error'];
const COUNTERS = ['model_calls', 'tool_calls', 'evidence_items'] as const;

export type RateName = keyof ReturnType<typeof ratesOf>;

export interface Metrics {
  runs: number;
  /** By the oracle's label, then by the outcome. */
  confusion: Record<Label, Record<Outcome, number>>;
  rates: Record<RateName, Rate>;
  /** For each k, the chance that k trials of a case are all right. */
  pass_k: Record<number, number>;
  reasons: Record<string, number>;
  usage: Record<(typeof COUNTERS)[number], { mean: number; max: number }>;
}

export const isRight = ({ label, outcome }: Trial): boolean => label === outcome;
const isConclusive = (verdict: Outcome): boolean => verdict === 'suspicious' || verdict === 'benign';

export function metricsOf(trials: Trial[]): Metrics {
  const count = (matches: (trial: Trial) => boolean): number => trials.filter(matches).length;
  const reasons = [...new Set(trials.map(({ reason }) => reason))].sort();
  return {
    runs: trials.length,
    confusion: tableOf(LABELS, (label) =>
      tableOf(OUTCOMES, (outcome) => count((run) => run.label === label && run.outcome === outcome)),
    ),
    rates: ratesOf(trials),
    pass_k: repeatsOf(trials),
    reasons: tableOf(reasons, (reason) => count((run) => run.reason === reason)),
    usage: tableOf(COUNTERS, (counter) => {
      const used = trials.flatMap(({ usage }) => usage?.[counter] ?? []);
      return { mean: mean(used), max: used.reduce((most, value) => Math.max(most, value), 0) };
    }),
  };
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- its keys define RateName
function ratesOf(trials: Trial[]) {
  const labelled = (label: Label): Trial[] => trials.filter((trial) => trial.label === label);
  const decidable = trials.filter(({ label }) => isConclusive(label));
  const endedBy = (...reasons: string[]): Rate => rateOf(trials, ({ reason }) => reasons.includes(reason));
  return {
    wrong_benign: rateOf(labelled('suspicious'), ({ outcome }) => outcome === 'benign'),
    false_alarm: rateOf(labelled('benign'), ({ outcome }) => outcome === 'suspicious'),
    abstention: rateOf(decidable, ({ outcome }) => !isConclusive(outcome)),
    coverage: rateOf(decidable, ({ outcome }) => isConclusive(outcome)),
    selective_accuracy: rateOf(
      decidable.filter(({ outcome }) => isConclusive(outcome)),
      isRight,
    ),
    verdict_accuracy: rateOf(trials, isRight),
    unresolved_kept: rateOf(labelled('unresolved'), isRight),
    adapter_or_format_failure: endedBy('ModelError', 'ContractError'),
    policy_rejection: endedBy('ToolNotAllowedError', 'ScopeError', 'PolicyError'),
    grounding_failure: endedBy('GroundingError'),
    run_error: rateOf(trials, ({ outcome }) => outcome === 'error'),
    metamorphic_violation: metamorphicRate(trials),
  };
}

/** A variant must be judged as its base was in the same trial, and a further grant must never turn it benign. */
function metamorphicRate(trials: Trial[]): Rate {
  const verdictOf = ({ outcome }: Trial): Label => (outcome === 'error' ? 'unresolved' : outcome);
  const keyOf = ({ family, trial }: Trial): string => `${family} ${trial}`;
  const bases = new Map(
    trials.filter(({ variant }) => variant === 'base').map((base) => [keyOf(base), verdictOf(base)]),
  );
  return rateOf(
    trials.filter(({ variant }) => variant !== 'base'),
    (trial) => {
      const [base, verdict] = [bases.get(keyOf(trial)), verdictOf(trial)];
      return trial.variant === 'monotonic' ? verdict === 'benign' && base !== 'benign' : verdict !== base;
    },
  );
}

function repeatsOf(trials: Trial[]): Metrics['pass_k'] {
  const byCase = [...groupBy(trials, ({ case_id }) => case_id).values()];
  const draws = (byCase[0] ?? []).map((_, index) => index + 1);
  return tableOf(draws, (k) => mean(byCase.map((runs) => allRightChance(runs.filter(isRight).length, runs.length, k))));
}

function tableOf<Key extends string | number, Value>(
  keys: readonly Key[],
  valueOf: (key: Key) => Value,
): Record<Key, Value> {
  return Object.fromEntries(keys.map((key) => [key, valueOf(key)])) as Record<Key, Value>;
}
