import { groupBy, plural } from '../../core/values.js';
import type { ChangeResult, Investigation } from '../../investigate/pipeline/result.js';
import { standaloneReport } from '../ui/document.js';
import { Card, Notice, Text } from '../ui/parts.js';
import { anchorOf, InvestigationDetail } from './investigation.js';
import { ResultTable } from './result-table.js';
import { labelOf } from './status.js';

/** Whether a report shows this result in full, and not only as a row. */
export function deservesDetail(result: ChangeResult): boolean {
  return labelOf(result)[1] !== 'good' || result.gained.length > 0;
}

/** The single-file report of `--html`. `problems` are the inputs that could not be read. */
export function investigationsReport(
  results: readonly ChangeResult[],
  detailed: readonly Investigation[],
  problems: readonly string[],
): string {
  const anchors = new Set(detailed.map(({ result }) => anchorOf(result)));
  const tally = [...groupBy(results, (result) => labelOf(result)[0])].map(
    ([name, { length }]) => `${length} ${name.toLowerCase()}`,
  );
  const isJustOne = results.length === 1 && detailed.length === 1;
  return standaloneReport(
    'RBAC investigation',
    <>
      {problems.map((problem) => (
        <Notice tone="warn">
          Not read: <Text of={problem} />
        </Notice>
      ))}
      {!isJustOne && (
        <>
          <h1>RBAC changes</h1>
          <p class="muted">{[plural(results.length, 'write'), ...tally].join(', ')}.</p>
          <Card>
            <ResultTable
              results={results}
              linkTo={(result) => (anchors.has(anchorOf(result)) ? `#${anchorOf(result)}` : undefined)}
            />
          </Card>
        </>
      )}
      {detailed.map((investigation) => (
        <InvestigationDetail investigation={investigation} />
      ))}
    </>,
  );
}
