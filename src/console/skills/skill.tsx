import type { JSX } from 'hono/jsx/jsx-runtime';
import { printable } from '../../core/escape.js';
import { groupBy } from '../../core/values.js';
import type { DimensionKey, DimensionScore, Place, Severity, VetResult } from '../../vet/result.js';
import { DIMENSIONS, faultsOf, points, type Fault } from '../../vet/report/wording.js';
import { placeOf, verdictOf, type Verdict } from '../../vet/verdict.js';
import { Badge, Card, Code, Facts, Meter, Notice, Table, Text, type Label, type Tone } from '../ui/parts.js';

const SEVERITY_TONES: Record<Severity, Tone> = { critical: 'bad', major: 'bad', minor: 'warn', note: 'plain' };

const VERDICTS: Record<Verdict, Label> = {
  blocked: ['Blocked', 'bad'],
  incomplete: ['Incomplete', 'warn'],
  passed: ['Passed', 'good'],
};

export const labelOf = (result: VetResult): Label => VERDICTS[verdictOf(result)];

export function SkillScore({ result }: { result: VetResult }): JSX.Element {
  return <Meter value={points(result.score_pct)} max={100} tone={labelOf(result)[1]} />;
}

/** One skill's verdict, scores and findings, below a heading that the caller gives. */
export function SkillDetail({ result }: { result: VetResult }): JSX.Element {
  const { auto_fail, dimensions, details, unread, waived, capabilities } = result;
  return (
    <>
      <Facts
        of={{
          Verdict: <Badge label={labelOf(result)} />,
          Score: <SkillScore result={result} />,
          Gate: points(result.gate_threshold),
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
        {[...groupBy(faultsOf(details), ({ file }) => file)].map(([file, findings]) => (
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
              Where: where,
              Why: ({ reason }) => reason,
              'The skill uses it': ({ needed }) => (needed ? 'yes' : 'no'),
            }}
          />
        </Card>
      )}
      {waived.length > 0 && (
        <Card title="Waived">
          <Table rows={waived} columns={{ Where: where, Rule: ({ rule }) => rule, Reason: ({ reason }) => reason }} />
        </Card>
      )}
      {capabilities.length > 0 && (
        <Card title="What its code can do">
          <Table
            rows={capabilities}
            columns={{ It: ({ kind }) => kind, Target: ({ target }) => target && <Code of={target} />, Where: where }}
          />
        </Card>
      )}
    </>
  );
}

function where(place: Place): JSX.Element {
  return <Code of={placeOf(place)} />;
}

function Dimensions({ dimensions }: { dimensions: Record<DimensionKey, DimensionScore> }): JSX.Element {
  const rows = DIMENSIONS.map(({ id, key, title }) => ({ name: `${id} ${title}`, ...dimensions[key] }));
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

function FindingOnLine({ finding }: { finding: Fault }): JSX.Element {
  const { cost, severity, rule, line, quote, why, fix } = finding;
  const tone = SEVERITY_TONES[severity];
  return (
    <div class={`finding ${tone}`}>
      <p>
        <Badge label={[cost, tone]} /> <Code of={rule} />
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
