// These shapes are printed and served as they are.
import type { Answer } from '../answer/answer.js';
import type { FollowUp } from '../answer/follow-up.js';
import type { Change } from '../cluster/change.js';
import type { AuditEntry, Evidence, EvidenceBody, InvestigationResult, RecordMetadata, State } from '../loop/record.js';

/** Why a revision was made: it is the first, an earlier write or a snapshot came, the terms changed, or on request. */
export const CAUSES = ['first', 'history', 'terms', 'retry'] as const;
export type Cause = (typeof CAUSES)[number];

export type StoredResult = Omit<Answer, keyof InvestigationResult> & InvestigationResult;

export interface FollowUpFields extends FollowUp {
  /** False when there was more to search than the limits allow, so that there may be more use than is listed. */
  follow_up_complete: boolean;
}

/** The verdict on one write, with what has happened since. */
export interface ChangeResult extends StoredResult, FollowUpFields {
  cluster: string;
  /** From 1. */
  revision: number;
  current: boolean;
  cause: Cause;
}

export interface RevisionSummary extends Pick<
  ChangeResult,
  'investigation_id' | 'revision' | 'current' | 'cause' | 'status'
> {
  finished_at: string;
}

/** One revision in full. */
export interface Investigation {
  result: ChangeResult;
  change: Change;
  state: State;
  metadata: RecordMetadata;
  /** A body is null only in a damaged store. */
  evidence: (Evidence & { body: EvidenceBody | null })[];
  audit: AuditEntry[];
  revisions: RevisionSummary[];
}
