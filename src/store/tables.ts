// Both databases have these tables. Times are milliseconds since 1970, flags are 0 or 1, and documents are JSON text.
import type { Kysely } from 'kysely';

export type Flag = 0 | 1;

export interface ClusterRow {
  name: string;
  /** The state that the history starts from. Null when there is no snapshot. */
  base: string | null;
  /** When the last write that `base` includes was made, if that is known. */
  base_at: number;
  snapshot_digest: string | null;
  /** Rises when `base` changes, which ends every process's cached history. */
  epoch: number;
  /** Rises each time that new writes are placed in the history. */
  step: number;
  /** The approvals and whatever else decides how a change is judged. */
  terms: string | null;
  terms_digest: string | null;
  pruned_before: number;
}

/** A cluster's row without its two large documents. */
export type ClusterHead = Omit<ClusterRow, 'base' | 'terms'>;

export interface HeartbeatRow {
  cluster: string;
  heard_at: number;
}

export interface WriteRow {
  cluster: string;
  key: string;
  at: number;
  event: string;
  /** The step that placed it. Null while it waits, and SETTLED once the base includes it. */
  step: number | null;
  change: string | null;
  change_digest: string | null;
}

/** A user's requests have counted as this subject: the user itself, one of its groups or an IAM identity. */
export interface MembershipRow {
  cluster: string;
  subject: string;
  user_name: string;
}

/** Requests that could be a use of dangerous access: one user's, or under the name MIXED anyone's. */
export interface ActivityRow {
  cluster: string;
  user_name: string;
  key: string;
  last_at: number;
  requests: string;
}

export interface LossRow {
  cluster: string;
  write_key: string;
  subject: string;
  at: number;
}

export interface InvestigationRow {
  cluster: string;
  write_key: string;
  revision: number;
  id: string;
  event_id: string;
  at: number;
  kind: string;
  namespace: string;
  name: string;
  actor: string;
  /** In lower case: everything that a text search looks at. */
  search: string;
  applied: Flag;
  /** Why this revision was opened. */
  cause: string;
  case_file: string;
  case_digest: string;
  /** Null until the investigation has finished. */
  status: string | null;
  is_current: Flag;
  record: string | null;
  result: string | null;
  lease: string | null;
  lease_until: number;
  finished_at: number | null;
  /** What it was announced as. Null until the alerter has seen it. */
  alerted: string | null;
}

export interface EvidenceRow {
  id: string;
  body: string;
  /** The time of the newest change that cites it, for pruning. */
  at: number;
}

export interface JournalRow {
  cluster: string;
  sequence: number;
  entry: string;
}

export interface AlertRow {
  id: string;
  target: string;
  signature: string;
  content: string;
  opened_at: number;
  due_at: number;
  attempts: number;
  closed_at: number | null;
}

export interface Tables {
  store_format: { version: number };
  clusters: ClusterRow;
  heartbeats: HeartbeatRow;
  writes: WriteRow;
  memberships: MembershipRow;
  activity: ActivityRow;
  losses: LossRow;
  investigations: InvestigationRow;
  evidence: EvidenceRow;
  journal: JournalRow;
  alerts: AlertRow;
}

/** A connection or a transaction. */
export type Db = Kysely<Tables>;

export const SETTLED = 0;
