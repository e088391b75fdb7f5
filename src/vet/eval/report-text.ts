import { oneLine } from '../../core/escape.js';
import { formatRate } from '../../core/statistics.js';
import { formatTable } from '../../core/table.js';
import { plural } from '../../core/values.js';
import { spendingText } from '../../model/spending.js';
import type { VetEvaluation } from './score-vet.js';

export function vetEvaluationText({
  cases,
  trials,
  model,
  passed,
  confusion,
  rates,
  cost,
  misses,
}: VetEvaluation): string {
  const confusionRows = Object.entries(confusion).map(([gate, counts]) => [gate, ...Object.values(counts).map(String)]);
  const missRows = misses.map(({ id, verdict, finding }) => [
    `  ${oneLine(id, 40)}`,
    verdict,
    oneLine(finding ?? 'no finding', 100),
  ]);
  return [
    `vet${model ? ` with ${oneLine(model)}` : ''} on ${plural(cases, 'case')}, ${plural(trials, 'trial')}. Ranges are 95% intervals.`,
    formatTable([['Label \\ vet', ...Object.keys(confusion.block)], ...confusionRows]),
    formatTable(Object.entries(rates).flatMap(([name, rate]) => (rate.of > 0 ? [[name, formatRate(rate)]] : []))),
    ...(cost ? [`Cost: ${spendingText(cost)}`] : []),
    ...(misses.length > 0 ? [`${plural(misses.length, 'miss', 'misses')}:\n${formatTable(missRows)}`] : []),
    passed ? 'PASS' : 'FAIL',
  ].join('\n\n');
}
