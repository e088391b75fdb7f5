import type { JSX } from 'hono/jsx/jsx-runtime';
import { targetKey } from '../../investigate/answer/words.js';
import type { ChangeResult } from '../../investigate/pipeline/result.js';
import { Badge, Table, Text, Time } from '../ui/parts.js';
import { labelOf } from './status.js';

interface ResultTableProps {
  results: readonly ChangeResult[];
  /** Undefined for a result that has no page. */
  linkTo: (result: ChangeResult) => string | undefined;
}

export function ResultTable({ results, linkTo }: ResultTableProps): JSX.Element {
  return (
    <Table
      rows={results}
      columns={{
        Verdict: (result) => <Badge label={labelOf(result)} />,
        Change: (result) => (
          <>
            <a href={linkTo(result)}>
              <Text of={`${result.verb} ${targetKey(result.resource)}`} />
            </a>
            <div class="muted">
              <Text of={result.summary} />
            </div>
          </>
        ),
        Cluster: ({ cluster }) => cluster,
        When: ({ at }) => <Time at={at} />,
      }}
    />
  );
}
