import { dump } from 'js-yaml';
import type { Colors } from 'picocolors/types.js';
import { oneLine, printable } from '../../core/escape.js';
import { formatTable } from '../../core/table.js';
import { answerText } from '../answer/text.js';
import type { Cause, Investigation } from './result.js';

const SHORT_EVIDENCE_ID = 15;

const CAUSE_TEXT: Record<Cause, string> = {
  first: 'first result',
  history: 'an earlier write or a snapshot arrived',
  terms: 'the approvals, policy or model changed',
  retry: 'run again on request',
};

/** One investigation in full, for a terminal. */
export function investigationText(investigation: Investigation, colors: Colors): string {
  const sections = {
    Investigation: about(investigation),
    Findings: findings(investigation),
    Evidence: evidence(investigation),
    'Audit trail': auditTrail(investigation),
    Revisions: revisions(investigation),
  };
  const rest = Object.entries(sections).map(([title, text]) => `${colors.bold(title)}\n${indent(text || 'none')}`);
  return [answerText(investigation.result, colors, true), ...rest].join('\n\n');
}

function indent(text: string): string {
  return text.replace(/^(?=.)/gm, '  ');
}

function about({ result, metadata }: Investigation): string {
  const { model_calls, tool_calls, evidence_items, runtime_seconds } = result.budget_usage;
  const rows = [
    ['Id', result.investigation_id],
    ['Status', `${result.status} (${result.termination_reason})`],
    ['Event', `${result.event_id} on cluster ${result.cluster}`],
    ['Planner', `${metadata.model_provider}, under policy ${metadata.policy_version}`],
    [
      'Spent',
      `${model_calls} planner calls, ${tool_calls} reads, ${evidence_items} items, ${runtime_seconds.toFixed(3)} s`,
    ],
  ];
  return formatTable(rows.map((row) => row.map((cell) => oneLine(cell))));
}

function findings({ result }: Investigation): string {
  return result.findings
    .map(({ claim, evidence_ids: ids }) => `${oneLine(claim)}\n  cites ${ids.map(shorten).join(', ')}`)
    .join('\n');
}

function shorten(evidenceId: string): string {
  return evidenceId.slice(0, SHORT_EVIDENCE_ID);
}

function evidence(investigation: Investigation): string {
  return investigation.evidence
    .map(({ evidence_id, summary, body }) => {
      const data = body
        ? dump(body.data, { flowLevel: 3, lineWidth: -1, noRefs: true })
        : 'Its body is missing from the store.';
      return `${shorten(evidence_id)}  ${oneLine(summary)}\n${indent(printable(data.trimEnd()))}`;
    })
    .join('\n');
}

function auditTrail({ audit }: Investigation): string {
  const rows = audit.map(({ sequence, at, kind, hash, ...details }) => {
    const values = Object.values(details).map((value) => (typeof value === 'string' ? value : JSON.stringify(value)));
    return [String(sequence), at.slice(11), kind, oneLine(values.join(' '), 80)];
  });
  return formatTable(rows);
}

function revisions(investigation: Investigation): string {
  const rows = investigation.revisions.map(({ revision, finished_at, status, cause, current }) => {
    return [String(revision), finished_at, status, CAUSE_TEXT[cause], current ? 'current' : ''];
  });
  return formatTable(rows);
}
