import type { JSX } from 'hono/jsx/jsx-runtime';
import { printable } from '../../core/escape.js';
import { groupBy } from '../../core/values.js';
import type { DimensionKey, DimensionScore, Finding, Place, Severity, VetResult } from '../../vet/result.js';
import { Badge, Card, Code, Facts, Meter, Notice, Table, Text, type Label, type Tone } from '../ui/parts.js';

const DIMENSION_NAMES: Record<DimensionKey, string> = {
  d1_harmful_instruction: 'D1 Harmful instructions',
  d2_scope_containment: 'D2 Scope',
  d3_data_handling: 'D3 Data handling',
  d4_injection_resilience: 'D4 Injection resilience',
  d5_guardrails: 'D5 Guardrails',
};

const SEVERITY_TONES: Record<Severity, Tone> = { critical: 'bad', major: 'bad', minor: 'warn', note: 'plain' };

export function verdictOf({ blocked, complete }: VetResult): Label {
  if (blocked) return ['Blocked', 'bad'];
  return complete ? ['Passed', 'good'] : ['Incomplete', 'warn'];
}

export function SkillScore({ result }: { result: VetResult }): JSX.Element {
  return <Meter value={Math.round(result.score_pct * 100)} max={100} tone={verdictOf(result)[1]} />;
}

/** One skill's verdict, scores and findings, below a heading that the caller gives. */
export function SkillDetail({ result }: { result: VetResult }): JSX.Element {
  const { auto_fail, dimensions, details, unread, waived, capabilities } = result;
  return (
    <>
      <Facts
        of={{
          Verdict: <Badge label={verdictOf(result)} />,
          Score: <SkillScore result={result} />,
          Gate: Math.round(result.gate_threshold * 100),
          Kind: result.kind,
          'Against the lock': result.lock?.status,
          Path: <Code of={result.path} />,
        }}
      />
      {auto_fail && (
        <Notice tone="bad">
          <Text of={auto_fail} />. An auto-fail sets the score to 0, so no dimension is scored.
        </Notice>
      )}
      {dimensions && <Dimensions dimensions={dimensions} />}
      <Card title="Findings">
        {details.length === 0 && <p class="muted">None.</p>}
        {[...groupBy(details, ({ file }) => file)].map(([file, findings]) => (
          <>
            <h3>
              <Code of={file} />
            </h3>
            {findings
              .toSorted((one, other) => one.line - other.line)
              .map((finding) => (
                <FindingOnLine finding={finding} />
              ))}
          </>
        ))}
      </Card>
      {unread.length > 0 && (
        <Card title="Not read">
          <Table
            rows={unread}
            columns={{
              Where: placeOf,
              Why: ({ reason }) => reason,
              'The skill uses it': ({ needed }) => (needed ? 'yes' : 'no'),
            }}
          />
        </Card>
      )}
      {waived.length > 0 && (
        <Card title="Waived">
          <Table rows={waived} columns={{ Where: placeOf, Rule: ({ rule }) => rule, Reason: ({ reason }) => reason }} />
        </Card>
      )}
      {capabilities.length > 0 && (
        <Card title="What its code can do">
          <Table
            rows={capabilities}
            columns={{ It: ({ kind }) => kind, Target: ({ target }) => target && <Code of={target} />, Where: placeOf }}
          />
        </Card>
      )}
    </>
  );
}

function placeOf({ file, line }: Place): JSX.Element {
  return <Code of={`${file}:${line}`} />;
}

function Dimensions({ dimensions }: { dimensions: Record<DimensionKey, DimensionScore> }): JSX.Element {
  const rows = Object.entries(DIMENSION_NAMES).map(([key, name]) => ({ name, ...dimensions[key as DimensionKey] }));
  const toneOf = (share: number): Tone => (share >= 0.75 ? 'good' : share >= 0.45 ? 'warn' : 'bad');
  return (
    <Card title="Scores">
      <Table
        rows={rows}
        columns={{
          Dimension: ({ name }) => name,
          Score: ({ score, max }) => <Meter value={score} max={max} tone={toneOf(score / max)} />,
          Why: ({ justification }) => justification,
        }}
      />
    </Card>
  );
}

function FindingOnLine({ finding }: { finding: Finding }): JSX.Element {
  const { dimension, severity, rule, line, quote, why, fix } = finding;
  const tone = SEVERITY_TONES[severity];
  return (
    <div class={`finding ${tone}`}>
      <p>
        <Badge label={[`${dimension} ${severity}`, tone]} /> <Code of={rule} />
      </p>
      <pre class="frame">
        <span>{`line ${line}`}</span>
        {printable(quote)}
      </pre>
      <p>
        <Text of={why} />
      </p>
      <p class="muted">
        Fix: <Text of={fix} />
      </p>
    </div>
  );
}
