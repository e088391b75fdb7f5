import type { JSX } from 'hono/jsx/jsx-runtime';
import { printable } from '../../core/escape.js';
import { describeCoverage } from '../../investigate/answer/summary.js';
import { gainLines } from '../../investigate/answer/text.js';
import { describeReach, identityName, targetKey } from '../../investigate/answer/words.js';
import type { ChangeResult, Investigation } from '../../investigate/pipeline/result.js';
import type { Gain } from '../../rbac/gains.js';
import { Badge, Card, Code, Facts, List, Notice, Table, Text, Time, type Tone } from '../ui/parts.js';
import { EvidenceTrail } from './evidence.js';
import { GainGraph } from './graph.js';
import { labelOf } from './status.js';

/** One investigation in full. A report holds many, so every id in it starts with the investigation's own. */
export function InvestigationDetail({ investigation }: { investigation: Investigation }): JSX.Element {
  const { result } = investigation;
  const id = anchorOf(result);
  const label = labelOf(result);
  return (
    <article id={id}>
      <p>
        <Badge label={label} /> <Code of={`${result.verb} ${targetKey(result.resource)}`} />
      </p>
      <h1>
        <Text of={result.summary} />
      </h1>
      <Facts
        of={{
          When: <Time at={result.at} />,
          Cluster: result.cluster,
          Actor: identityName(result.actor),
          Impersonating: result.impersonated && identityName(result.impersonated),
          From: result.source_ip,
          Outcome: result.outcome,
          Risk: result.risk,
        }}
      />
      {result.refusal && (
        <Notice tone="plain">
          The API server refused it: <Text of={result.refusal} />
        </Notice>
      )}
      {result.missing_evidence.map((missing) => (
        <Notice tone="warn">
          <Text of={missing} />
        </Notice>
      ))}
      <RuleDiff result={result} />
      <Gains title="Who gained what" gains={result.gained} tone={label[1]} id={`${id}-gained`} />
      <Gains
        title={result.applied ? 'What it may have granted' : 'What it would have granted'}
        gains={result.possible}
        tone="warn"
        id={`${id}-possible`}
      />
      {result.gained.length > 0 && (
        <div class="columns">
          <Approval result={result} />
          <Aftermath result={result} />
        </div>
      )}
      <Lines title="Shortest path to cluster-admin" lines={result.reach.map(describeReach)} />
      <Lines title="What to do next" lines={result.recommended_next_actions} />
      <EvidenceTrail investigation={investigation} id={id} />
      <Lines title="What the log cannot show" lines={result.not_shown} />
    </article>
  );
}

export function anchorOf({ investigation_id }: ChangeResult): string {
  return investigation_id.slice(0, 16);
}

function Lines({ title, lines }: { title: string; lines: readonly string[] }): JSX.Element | null {
  return lines.length > 0 ? (
    <Card title={title}>
      <List of={lines} />
    </Card>
  ) : null;
}

function RuleDiff({ result: { diff, removed, verb } }: { result: ChangeResult }): JSX.Element {
  const gone = [...diff.removed, ...(verb === 'deletecollection' ? removed : [])];
  return (
    <Card title="The change">
      {diff.added.length + gone.length === 0 ? (
        <p class="muted">The log shows no difference in rules or subjects.</p>
      ) : (
        <pre class="diff">
          {diff.added.map((line) => (
            <ins>{printable(`+ ${line}`)}</ins>
          ))}
          {gone.map((line) => (
            <del>{printable(`- ${line}`)}</del>
          ))}
        </pre>
      )}
    </Card>
  );
}

function Gains({
  title,
  gains,
  tone,
  id,
}: {
  title: string;
  gains: readonly Gain[];
  tone: Tone;
  id: string;
}): JSX.Element | null {
  if (gains.length === 0) return null;
  return (
    <Card title={title}>
      <GainGraph gains={gains} tone={tone} id={id} />
      <details>
        <summary>The same as text</summary>
        <pre>{printable(gainLines(gains).join('\n'))}</pre>
      </details>
    </Card>
  );
}

function Approval({ result: { approval } }: { result: ChangeResult }): JSX.Element {
  const { outcome, record } = approval;
  const sentence = describeCoverage(approval);
  const tone = outcome === 'unapproved' ? 'bad' : outcome === 'unreadable' ? 'warn' : 'good';
  return (
    <Card title="Approval">
      <Notice tone={tone}>
        <Text of={`${sentence.charAt(0).toUpperCase()}${sentence.slice(1)}.`} />
      </Notice>
      {record && (
        <Facts
          of={{
            Ticket: record.id,
            Approver: record.approver,
            From: <Time at={record.not_before} />,
            Until: <Time at={record.not_after} />,
          }}
        />
      )}
    </Card>
  );
}

function Aftermath({ result: { use, revoked, members, follow_up_complete } }: { result: ChangeResult }): JSX.Element {
  const revocations = new Set(
    revoked.map(({ subject, by, at }) => `Taken back from ${subject} by ${by} at ${at.slice(0, 19)}Z.`),
  );
  const memberships = Object.entries(members).flatMap(([group, users]) =>
    users.length > 0 ? `Seen in ${group}: ${users.join(', ')}.` : [],
  );
  return (
    <Card title="Since then">
      {use.length > 0 && (
        <Table
          rows={use}
          columns={{
            User: ({ user }) => user,
            Request: ({ request, count }) => <Code of={count > 1 ? `${request} ×${count}` : request} />,
          }}
        />
      )}
      <List
        of={[
          ...(use.length === 0 ? ['The log shows no use of the new access.'] : []),
          ...(follow_up_complete ? [] : ['There was too much to search, so there may be more use.']),
          ...(revocations.size > 0 ? revocations : ['The log does not show it taken back.']),
          ...memberships,
        ]}
      />
    </Card>
  );
}
