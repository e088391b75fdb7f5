import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { printable } from '../../core/escape.js';
import type { CallOutcome, LedgerEntry } from '../../rails/ledger/entries.js';
import type { OpenItem } from '../../rails/ledger/run-state.js';
import type { Run } from '../../rails/runs/index.js';
import { TokenField } from '../ui/fields.js';
import { Badge, Card, Code, Facts, List, Notice, Table, Text, Time, type Label } from '../ui/parts.js';
import { RUN_STATUSES, runAddress } from './run-list.js';

const OUTCOMES: Record<CallOutcome, Label> = {
  passed: ['Warned', 'warn'],
  'let-through': ['Let through', 'good'],
  observed: ['Observed', 'warn'],
  asked: ['Asked', 'warn'],
  queued: ['Queued', 'bad'],
  halted: ['Halted', 'bad'],
  refused: ['Refused', 'bad'],
};

const OPEN_TITLES: Record<OpenItem['kind'], string> = {
  action: 'Refused, and waiting for you',
  request: 'The agent asks for a person',
  damage: 'The ledger was damaged',
};

const MAX_EVENTS = 500;

export function RunPage({ run }: { run: Run }): JSX.Element {
  const events = run.entries.flatMap((entry) => eventOf(entry) ?? []).reverse();
  return (
    <>
      <h1>
        <Text of={`Run ${run.id}`} />
      </h1>
      <Facts
        of={{
          Status: <Badge label={RUN_STATUSES[run.status]} />,
          Client: run.client,
          Profile: run.profile,
          Project: <Code of={run.root} />,
          Started: <Time at={run.startedAt} />,
          Calls: run.counts.calls,
          Refused: run.counts.refused,
          Warnings: run.counts.warnings,
        }}
      />
      {run.problems.length > 0 && (
        <Notice tone="bad">
          This ledger does not verify. <code>bollard verify</code> names the entries.
        </Notice>
      )}
      {run.open.map((item) => (
        <Waiting runId={run.id} item={item} />
      ))}
      <Card title="What happened">
        {events.length === 0 ? (
          <p class="muted">No call touched a rail.</p>
        ) : (
          <Table
            rows={events.slice(0, MAX_EVENTS)}
            columns={{
              When: ({ at }) => <Time at={at} />,
              Outcome: ({ label }) => <Badge label={label} />,
              What: ({ what }) => what,
              Why: ({ why }) =>
                why.map((reason) => (
                  <div>
                    <Text of={reason} />
                  </div>
                )),
            }}
          />
        )}
        {events.length > MAX_EVENTS && (
          <p class="muted">
            These are the latest {MAX_EVENTS}. <code>bollard runs show</code> prints them all.
          </p>
        )}
      </Card>
    </>
  );
}

function Waiting({ runId, item }: { runId: string; item: OpenItem }): JSX.Element {
  return (
    <Card title={OPEN_TITLES[item.kind]}>
      <pre>{printable(item.summary)}</pre>
      {item.hits.length > 0 && <List of={item.hits.map(reasonOf)} />}
      <form class="fields" method="post" action={`${runAddress(runId)}/decision`}>
        <input type="hidden" name="item" value={item.item} />
        <label class="wide">
          Reason
          <input name="why" required autocomplete="off" />
        </label>
        <TokenField label="Decider's token" />
        {/* Enter presses the first button, so that one must be the safe answer. */}
        <button name="answer" value="no-go">
          No-go
        </button>
        <button name="answer" value="go" class="quiet">
          {item.kind === 'action' ? 'Go, this once' : 'Go'}
        </button>
      </form>
    </Card>
  );
}

interface NotableEvent {
  at: string;
  label: Label;
  what: Child;
  why: string[];
}

const reasonOf = ({ rule, why }: { rule: string; why: string }): string => `${rule}: ${why}`;

function eventOf(entry: LedgerEntry): NotableEvent | undefined {
  const { at } = entry;
  switch (entry.type) {
    case 'start':
      return undefined;
    case 'call': {
      const why = [...(entry.hits ?? []), ...(entry.warnings ?? [])].map(reasonOf);
      if (entry.repeat || (entry.outcome === 'passed' && why.length === 0)) return undefined;
      return { at, label: OUTCOMES[entry.outcome], what: <Code of={entry.summary} />, why };
    }
    case 'decision':
      return {
        at,
        label: entry.go ? ['Go', 'good'] : ['No-go', 'plain'],
        what: `${entry.by} decided item ${entry.item}`,
        why: [entry.why],
      };
    case 'request':
      return { at, label: ['Request', 'warn'], what: 'The agent recorded a blocker', why: [entry.why] };
    case 'injection':
      return { at, label: ['Injection', 'bad'], what: <Code of={entry.summary} />, why: entry.quotes };
    case 'fault':
      return { at, label: ['Fault', 'bad'], what: 'A call could not be judged, and was refused', why: [entry.problem] };
    case 'damage':
      return { at, label: ['Damage', 'bad'], what: 'The ledger was changed from outside', why: [entry.problem] };
  }
}
