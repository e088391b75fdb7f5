import type { JSX } from 'hono/jsx/jsx-runtime';
import type { RunSummary } from '../../rails/runs/index.js';
import { Badge, Card, Code, Empty, Table, Text, Time, type Label } from '../ui/parts.js';

export const RUN_STATUSES: Record<RunSummary['status'], Label> = {
  halted: ['Halted', 'bad'],
  waiting: ['Waiting', 'warn'],
  clear: ['Clear', 'good'],
};

const MAX_SHOWN = 200;

export const runAddress = (id: string): string => `/runs/${encodeURIComponent(id)}`;

export function RunList({ runs }: { runs: readonly RunSummary[] }): JSX.Element {
  if (runs.length === 0) {
    return (
      <Empty title="No agent has run under the rails on this machine" command="bollard init">
        Install the hooks in a repository, then start your coding agent there.
      </Empty>
    );
  }
  const waitingFirst = runs.toSorted((one, other) => Number(one.status === 'clear') - Number(other.status === 'clear'));
  return (
    <Card>
      <Table
        rows={waitingFirst.slice(0, MAX_SHOWN)}
        columns={{
          Status: ({ status }) => <Badge label={RUN_STATUSES[status]} />,
          Run: ({ id, client }) => (
            <a href={runAddress(id)}>
              <Text of={`${client} ${id.slice(0, 8)}`} />
            </a>
          ),
          Project: ({ root }) => <Code of={root} />,
          'Waits on': ({ open: [first] }) => first && <Code of={first.summary} />,
          Refused: ({ counts }) => `${counts.refused} of ${counts.calls}`,
          'Last call': ({ updatedAt }) => <Time at={updatedAt} />,
        }}
      />
      {runs.length > MAX_SHOWN && (
        <p class="muted">
          <code>bollard runs --all</code> lists the {runs.length - MAX_SHOWN} older runs too.
        </p>
      )}
    </Card>
  );
}
