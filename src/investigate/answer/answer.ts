import type { Diff } from '../../rbac/diff.js';
import type { Gain } from '../../rbac/gains.js';
import type { Reach } from '../../rbac/reach.js';
import { findCoverage, type ApprovalContext, type Coverage } from '../approvals/match.js';
import type { Change, ControlPlaneTask } from '../cluster/change.js';
import type { Identity, Provider, WriteEvent, WriteTarget, WriteVerb } from '../sources/events.js';
import { nextActions, notShown } from './advice.js';
import { summarise } from './summary.js';

export type Verdict =
  | { status: 'confirmed_suspicious'; risk: 'high' }
  | { status: 'likely_benign'; risk: 'low' }
  | { status: 'insufficient_evidence'; risk: 'unknown' };

/** What happened in one write. */
export interface Facts {
  at: string;
  source: Provider;
  verb: WriteVerb;
  resource: WriteTarget;
  actor: Identity;
  impersonated?: Identity;
  source_ip?: string;
  user_agent?: string;
  /** False for a denied, failed or dry-run request. */
  applied: boolean;
  outcome: WriteEvent['outcome'];
  /** The API server's words for a refusal. */
  refusal?: string;
  diff: Diff;
  /** The objects that it deleted. */
  removed: string[];
  gained: Gain[];
  lost: Gain[];
  /** What it would have granted had it been applied, or may have granted where the earlier state is unknown. */
  possible: Gain[];
  /** The shortest paths to cluster-admin that `gained`, or else `possible`, opens. */
  reach: Reach[];
  control_plane?: ControlPlaneTask;
  approval: Coverage;
  /** What this kind of log cannot show. */
  not_shown: string[];
}

/** Code's own verdict on one write, with all that it rests on. */
export type Answer = Verdict &
  Facts & { summary: string; missing_evidence: string[]; recommended_next_actions: string[] };

export function answerFor(change: Change, context: ApprovalContext): Answer {
  const { write, diff, removed, gained, lost, possible, reach, controlPlane } = change;
  // Restoring the defaults gives back only what every cluster starts with.
  const approval = findCoverage(write, controlPlane === 'bootstrap' ? [] : gained, context);
  const verdict = verdictOf(change, approval);
  const doubts = change.missing.map(({ what }) => what);
  const unresolved = verdict.status === 'insufficient_evidence';
  return {
    ...verdict,
    summary: summarise(change, approval),
    at: write.at,
    source: write.provider,
    verb: write.verb,
    resource: write.target,
    actor: write.actor,
    impersonated: write.impersonated,
    source_ip: write.sourceIp,
    user_agent: write.userAgent,
    applied: write.outcome === 'applied' || write.outcome === 'unknown',
    outcome: write.outcome,
    refusal: write.outcome === 'applied' ? undefined : write.message,
    diff,
    removed,
    gained,
    lost,
    possible,
    reach,
    control_plane: controlPlane,
    approval,
    not_shown: [...(unresolved ? [] : doubts), ...notShown(change)],
    missing_evidence: unresolved
      ? [...doubts, ...(approval.problem ? [`An approval could not be read: ${approval.problem}.`] : [])]
      : [],
    recommended_next_actions: nextActions(change, approval),
  };
}

function verdictOf({ missing }: Change, { outcome }: Coverage): Verdict {
  // A proven, unapproved gain stands, whatever else the write may have granted.
  if (outcome === 'unapproved') return { status: 'confirmed_suspicious', risk: 'high' };
  if (outcome === 'unreadable' || missing.length > 0) return { status: 'insufficient_evidence', risk: 'unknown' };
  return { status: 'likely_benign', risk: 'low' };
}
