import { chainEntry, findChainBreak } from '../../core/hash-chain.js';
import { digestOf } from '../../core/hash.js';
import { isSameRead } from './authorize.js';
import type { Clock } from './clock.js';
import type { HeldEvidence, Inquiry, PlannerContext } from './ports.js';
import type { AuditKind, Draft, FinishedRecord, InvestigationRecord, RecordMetadata, State, Status } from './record.js';

const STATE_OF: Record<Status, State> = {
  confirmed_suspicious: 'COMPLETED',
  likely_benign: 'COMPLETED',
  insufficient_evidence: 'INSUFFICIENT_EVIDENCE',
  inconclusive: 'INCONCLUSIVE',
  investigation_failed: 'FAILED',
};

export function metadataOf({ event, policy, source }: Inquiry, plannerProvenance: string): RecordMetadata {
  return {
    event_digest: digestOf(event),
    policy_digest: digestOf(policy),
    policy_version: policy.version,
    model_provider: plannerProvenance,
    evidence_provider: source.provenance,
  };
}

export function newRecord(investigationId: string, metadata: RecordMetadata): InvestigationRecord {
  return {
    investigation_id: investigationId,
    state: 'RECEIVED',
    metadata,
    audit: [],
    evidence: [],
    bodies: {},
    usage: { model_calls: 0, tool_calls: 0, evidence_items: 0, runtime_seconds: 0 },
    result: null,
  };
}

/** Makes every change to a record, and audits it. */
export class Journal {
  constructor(
    readonly record: InvestigationRecord,
    private readonly inquiry: Inquiry,
    private readonly clock: Clock,
  ) {}

  note(kind: AuditKind, details: Record<string, unknown>): void {
    const { audit } = this.record;
    const entry = chainEntry({ kind, at: this.clock.now(), ...details }, audit.at(-1));
    audit.push({ ...entry });
  }

  enter(state: State): void {
    this.record.state = state;
    this.note('state', { state });
  }

  /** An identical body adds nothing. */
  keep({ evidence, untrusted_data }: HeldEvidence): void {
    const { record } = this;
    if (evidence.evidence_id in record.bodies) return;
    record.evidence.push(evidence);
    record.bodies[evidence.evidence_id] = untrusted_data;
    record.usage.evidence_items++;
    this.note('evidence_added', { evidence_id: evidence.evidence_id });
  }

  /** Shares its values with the record: copy it before a planner sees it. */
  context(): PlannerContext {
    const { evidence, bodies } = this.record;
    const held = evidence.flatMap((item) => {
      const body = bodies[item.evidence_id];
      return body ? { evidence: item, untrusted_data: body } : [];
    });
    const missing = this.inquiry.requiredReads.filter(
      (read) => !held.some((item) => isSameRead(read, item.untrusted_data)),
    );
    return { event: this.inquiry.event, evidence: held, missing_evidence: missing };
  }

  finish(draft: Draft, reason: string): FinishedRecord {
    const { record } = this;
    const now = this.clock.now();
    const result = {
      investigation_id: record.investigation_id,
      event_id: this.inquiry.eventId,
      ...draft,
      budget_usage: { ...record.usage },
      termination_reason: reason,
      timestamps: { started_at: record.audit[0]?.at ?? now, finished_at: now },
    };
    record.state = STATE_OF[draft.status];
    this.note('terminal', { state: record.state, result_digest: digestOf(result) });
    return { ...record, result };
  }
}

/** What is wrong with a stored record, if anything: its audit chain, its evidence or its result. */
export function findDamage({ audit, evidence, bodies, result, state }: InvestigationRecord): string | undefined {
  const broken = findChainBreak(audit);
  if (broken) return `audit entry ${broken.position} is ${broken.problem}`;
  const added = audit.filter(({ kind }) => kind === 'evidence_added').map(({ evidence_id }) => String(evidence_id));
  if (added.join() !== evidence.map(({ evidence_id }) => evidence_id).join())
    return 'the list of evidence differs from the audit trail';
  const altered = added.find((id) => id !== `ev-${digestOf(bodies[id])}`);
  if (altered) return `evidence ${altered} is edited or missing`;
  const last = audit.at(-1);
  if (last?.kind !== 'terminal') return result ? 'the end of the audit trail is missing' : undefined;
  return last.result_digest === digestOf(result) && last.state === state ? undefined : 'the result is edited';
}
