import type { JSX } from 'hono/jsx/jsx-runtime';
import { printable } from '../../core/escape.js';
import type { Investigation } from '../../investigate/pipeline/result.js';
import { Card, Code, Facts, Text } from '../ui/parts.js';

/** The claims, each linked to the evidence that it cites, and what the investigation spent. */
export function EvidenceTrail({ investigation, id }: { investigation: Investigation; id: string }): JSX.Element {
  const { result, evidence, metadata, audit } = investigation;
  const { model_calls, tool_calls, evidence_items, runtime_seconds } = result.budget_usage;
  const numberOf = (evidenceId: string): number =>
    evidence.findIndex(({ evidence_id }) => evidence_id === evidenceId) + 1;
  return (
    <>
      <Card title="Findings and their evidence">
        <ul>
          {result.findings.map(({ claim, evidence_ids }) => (
            <li>
              <Text of={claim} />
              {evidence_ids.map(numberOf).map((number) => (
                <a class="cite" href={`#${id}-evidence-${number}`} aria-label={`Evidence ${number}`}>{`[${number}]`}</a>
              ))}
            </li>
          ))}
        </ul>
        {evidence.map(({ evidence_id, summary, body }, index) => (
          <details class="evidence">
            <summary>
              {`[${index + 1}] `}
              <Text of={summary} />
            </summary>
            <pre id={`${id}-evidence-${index + 1}`}>
              {body ? printable(JSON.stringify(body.data, null, 2)) : 'This evidence is missing from the store.'}
            </pre>
            <p class="muted">
              <Code of={evidence_id} />
            </p>
          </details>
        ))}
      </Card>
      <Card title="Budget spent">
        <Facts
          of={{
            Planner: metadata.model_provider,
            'Planner calls': model_calls,
            Reads: tool_calls,
            'Evidence items': evidence_items,
            Time: `${Math.ceil(runtime_seconds * 1000)} ms`,
            Ended: result.termination_reason,
            Policy: metadata.policy_version,
          }}
        />
        <details>
          <summary>{`Audit trail, ${audit.length} entries`}</summary>
          <pre>
            {audit
              .map(({ sequence, at, kind, hash: _hash, ...rest }) =>
                printable(`${sequence} ${at} ${kind} ${JSON.stringify(rest)}`),
              )
              .join('\n')}
          </pre>
        </details>
      </Card>
    </>
  );
}
