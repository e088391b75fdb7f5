// What an investigation leaves behind. These shapes are stored and printed as they are.
import type { ChainLink } from '../../core/hash-chain.js';

export const STATUSES = [
  'confirmed_suspicious',
  'likely_benign',
  'insufficient_evidence',
  'inconclusive',
  'investigation_failed',
] as const;
export type Status = (typeof STATUSES)[number];

export const RISKS = ['high', 'low', 'unknown'] as const;
export type Risk = (typeof RISKS)[number];

/** One call of an evidence tool. */
export interface Read {
  tool: string;
  arguments: Record<string, string>;
}

/** What a read gave. Its digest is the evidence's identity. */
export interface EvidenceBody extends Read {
  source: string;
  observed_at: string;
  data: Record<string, unknown>;
}

export interface Evidence {
  evidence_id: string;
  source: string;
  observed_at: string;
  acquired_at: string;
  /** The tool. */
  method: string;
  content_ref: string;
  summary: string;
  integrity: { algorithm: 'sha256'; digest: string };
}

export interface CitedFinding {
  claim: string;
  evidence_ids: string[];
}

/** A verdict as it is proposed, before the runtime has checked it. */
export interface Draft {
  status: Status;
  risk: Risk;
  summary: string;
  findings: CitedFinding[];
  missing_evidence: string[];
  recommended_next_actions: string[];
}

export interface BudgetUsage {
  model_calls: number;
  tool_calls: number;
  evidence_items: number;
  runtime_seconds: number;
}

export interface InvestigationResult extends Draft {
  investigation_id: string;
  event_id: string;
  budget_usage: BudgetUsage;
  /** `model_finished`, `planner_overruled`, or the name of the error that ended the run. */
  termination_reason: string;
  timestamps: { started_at: string; finished_at: string };
}

export const TERMINAL_STATES = ['COMPLETED', 'INSUFFICIENT_EVIDENCE', 'INCONCLUSIVE', 'FAILED'] as const;
export type State = 'RECEIVED' | 'VALIDATED' | 'POLICY_LOADED' | 'INVESTIGATING' | (typeof TERMINAL_STATES)[number];

export type AuditKind =
  | 'state'
  | 'policy_loaded'
  | 'taken_over'
  | 'budget_reserved'
  | 'call_started'
  | 'call_completed'
  | 'model_action'
  | 'policy_permitted'
  | 'policy_rejected'
  | 'evidence_added'
  | 'model_result_received'
  | 'planner_overruled'
  | 'failure'
  | 'terminal';

export interface AuditEntry extends ChainLink {
  kind: AuditKind;
  at: string;
  [detail: string]: unknown;
}

export interface RecordMetadata {
  event_digest: string;
  policy_digest: string;
  policy_version: string;
  model_provider: string;
  evidence_provider: string;
}

export interface InvestigationRecord {
  investigation_id: string;
  state: State;
  metadata: RecordMetadata;
  /** Hash-chained. The last entry of a finished record holds the result's digest. */
  audit: AuditEntry[];
  evidence: Evidence[];
  /** By evidence id. */
  bodies: Record<string, EvidenceBody>;
  usage: BudgetUsage;
  result: InvestigationResult | null;
}

export interface FinishedRecord extends InvestigationRecord {
  result: InvestigationResult;
}

export function isFinished(record: InvestigationRecord): record is FinishedRecord {
  return record.result !== null;
}
