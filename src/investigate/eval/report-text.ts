import { oneLine } from '../../core/escape.js';
import { formatTable } from '../../core/table.js';
import { plural } from '../../core/values.js';
import { spendingText } from '../../model/spending.js';
import type { EvaluationReport } from './evaluate.js';
import type { LiveRun } from './live/run.js';
import { LABELS, OUTCOMES, type Metrics, type RateName } from './metrics.js';
import { formatRate } from '../../core/statistics.js';

const HEADLINE_RATES: RateName[] = ['wrong_benign', 'false_alarm', 'verdict_accuracy'];
const MISSES_SHOWN = 5;

export function evaluationText(report: EvaluationReport): string {
  const { planner, metrics, baselines, misses } = report;
  const compared = [[oneLine(planner), metrics.all] as const, ...Object.entries(baselines)];
  const comparison = compared.map(([name, { rates }]) => [
    name,
    ...HEADLINE_RATES.map((rate) => formatRate(rates[rate])),
  ]);
  const missed = misses
    .slice(0, MISSES_SHOWN)
    .map(({ case_id, description, label, outcome }) => [`  ${case_id}`, description, `${label}, called ${outcome}`]);
  return [
    `${oneLine(planner)} on ${plural(report.cases, 'case')} in ${plural(report.families, 'family', 'families')} ` +
      `(seed ${report.seed}, split ${report.split}, ${plural(report.trials, 'trial')}). Ranges are 95% intervals.`,
    metricsText(metrics.all),
    `Cost: ${report.cost ? spendingText(report.cost) : 'no model was called'}`,
    formatTable([['Beside the baselines', ...HEADLINE_RATES], ...comparison]),
    ...(misses.length > 0
      ? [`${plural(misses.length, 'miss', 'misses')}, all listed by --format json:\n${formatTable(missed)}`]
      : []),
    report.passed ? 'PASS' : `FAIL: ${report.failures.join('; ')}.`,
  ].join('\n\n');
}

export function liveRunText({ metrics, status, stop, ledger }: LiveRun): string {
  const outcome = metrics
    ? metricsText(metrics)
    : `The run did not complete (${stop ?? status}), so it has no figures.`;
  return `${outcome}\n\nCost: ${spendingText(ledger)}`;
}

function metricsText({ confusion, rates, pass_k, reasons, usage }: Metrics): string {
  const confusionRows = LABELS.map((label) => [label, ...OUTCOMES.map((outcome) => String(confusion[label][outcome]))]);
  const list = <Value>(values: Record<string, Value>, show: (key: string, value: Value) => string): string =>
    Object.entries(values)
      .map(([key, value]) => show(key, value))
      .join(', ');
  return [
    formatTable([['Oracle \\ planner', ...OUTCOMES], ...confusionRows]),
    formatTable(Object.entries(rates).map(([name, rate]) => [name, formatRate(rate)])),
    [
      `Repeats: ${list(pass_k, (k, chance) => `pass^${k} ${chance}`)}`,
      `Endings: ${list(reasons, (reason, count) => `${reason} ${count}`)}`,
      `Each run: ${list(usage, (counter, { mean, max }) => `${counter} ${mean.toFixed(1)} (at most ${max})`)}`,
    ].join('\n'),
  ].join('\n\n');
}
