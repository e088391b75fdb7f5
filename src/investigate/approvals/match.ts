import { memoiseByObject } from '../../core/memoise.js';
import { groupBy } from '../../core/values.js';
import type { Gain } from '../../rbac/gains.js';
import { isBinding, objectKey } from '../../rbac/objects.js';
import { listed, shortTime, targetKey } from '../answer/words.js';
import type { WriteEvent } from '../sources/events.js';
import { isRead, type Approval, type ReadApproval, type ReviewedGain, type UnreadApproval } from './approval.js';
import { mayName, namesCluster } from './names.js';
import { trustCovers, trustFor, type TrustedActor } from './trust.js';

export interface ApprovalContext {
  /** Indexed on first use, so give a new array when they change. */
  approvals: readonly Approval[];
  trusted?: readonly TrustedActor[];
  cluster: string;
  /** With several clusters, an approval must name the ones that it is for. */
  severalClusters?: boolean;
}

export interface Mismatch {
  reason:
    | 'not-approved'
    | 'self-approved'
    | 'other-resource'
    | 'too-early'
    | 'expired'
    | 'other-cluster'
    | 'other-role'
    | 'other-subject'
    | 'other-gain'
    | 'beyond-trust';
  /** Completes "it does not cover the change because …". */
  message: string;
}

export interface Coverage {
  outcome: 'not-needed' | 'approved' | 'trusted' | 'unapproved' | 'unreadable';
  /** The approval that covers the change or, when none does, the nearest. */
  record?: ReadApproval;
  trust?: TrustedActor[];
  mismatches: Mismatch[];
  /** Why an approval that may cover it could not be read. */
  problem?: string;
}

export function findCoverage(write: WriteEvent, gained: readonly Gain[], context: ApprovalContext): Coverage {
  if (gained.length === 0) return { outcome: 'not-needed', mismatches: [] };
  const { byName, unread } = indexOf(context.approvals);
  const trust = trustFor(write, context.cluster, context.trusted ?? []);
  const untrusted = gained.filter((gain) => !trust.some((entry) => trustCovers(entry, gain)));
  const [nearest] = (byName.get(write.target.name ?? '') ?? [])
    .map((record) => ({
      record,
      mismatches: mismatchesOf(record, write, untrusted.length > 0 ? untrusted : gained, context),
    }))
    .sort(
      (one, other) =>
        distance(one.mismatches) - distance(other.mismatches) || one.record.id.localeCompare(other.record.id, 'en'),
    );
  if (nearest?.mismatches.length === 0) return { outcome: 'approved', ...nearest };
  if (untrusted.length === 0) return { outcome: 'trusted', trust, mismatches: [] };
  const mismatches = [...(nearest?.mismatches ?? []), ...(trust.length > 0 ? [beyondTrust(untrusted)] : [])];
  const doubt = unread.find((approval) => mayCover(approval, write));
  return { outcome: doubt ? 'unreadable' : 'unapproved', record: nearest?.record, mismatches, problem: doubt?.problem };
}

interface Index {
  byName: Map<string, ReadApproval[]>;
  unread: UnreadApproval[];
}

const indexOf = memoiseByObject((approvals: readonly Approval[]): Index => ({
  byName: groupBy(approvals.filter(isRead), ({ resource }) => resource.name),
  unread: approvals.filter((approval): approval is UnreadApproval => !isRead(approval)),
}));

function mayCover({ mentions }: UnreadApproval, { target: { name = '' } }: WriteEvent): boolean {
  return mentions?.includes(name) ?? true;
}

/** An approval of the right resource is nearer than any approval of another. */
function distance(mismatches: Mismatch[]): number {
  return mismatches.length + (mismatches.some(({ reason }) => reason === 'other-resource') ? 100 : 0);
}

function mismatchesOf(
  approval: ReadApproval,
  write: WriteEvent,
  gained: readonly Gain[],
  context: ApprovalContext,
): Mismatch[] {
  const { approved, resource, not_before, not_after } = approval;
  const checks: [Mismatch['reason'], string | false | undefined][] = [
    ['not-approved', !approved && 'it was not approved'],
    ['self-approved', selfApproval(approval, write)],
    ['other-resource', objectKey(resource) !== targetKey(write.target) && `it is for ${objectKey(resource)}`],
    ['too-early', write.at < not_before && `it starts only at ${shortTime(not_before)}`],
    ['expired', write.at > not_after && `it expired at ${shortTime(not_after)}`],
    ['other-cluster', otherCluster(approval, context)],
    ['other-role', otherRole(approval, write, gained)],
    ['other-subject', otherSubjects(approval, gained)],
    ['other-gain', otherGains(approval, gained)],
  ];
  return checks.flatMap(([reason, message]) => (message ? { reason, message } : []));
}

function selfApproval({ approver }: ReadApproval, { actor, impersonated }: WriteEvent): string | undefined {
  for (const name of approver.split('; ')) {
    if (mayName(name, actor)) return `its approver, ${name}, is the actor`;
    if (impersonated && mayName(name, impersonated)) return `its approver, ${name}, is the user who was impersonated`;
  }
  return undefined;
}

function otherCluster({ clusters }: ReadApproval, { cluster, severalClusters }: ApprovalContext): string | undefined {
  if (!clusters) return severalClusters ? 'it names no cluster, and there are several' : undefined;
  return clusters.some((name) => namesCluster(name, cluster))
    ? undefined
    : `it is for ${listed(clusters)}, and this cluster is ${cluster}`;
}

function otherRole({ role }: ReadApproval, { object }: WriteEvent, gained: readonly Gain[]): string | undefined {
  if (role === undefined) return undefined;
  const isNamed = (key: string): boolean => {
    const [kind, name] = [key.slice(0, key.indexOf('/')), key.slice(key.lastIndexOf('/') + 1)];
    return role === key || role === name || role === `${kind}/${name}`;
  };
  if (object && !isBinding(object) && isNamed(objectKey(object))) return undefined;
  const other = gained.find((gain) => !isNamed(gain.role));
  return other && `it is for the role ${role}, not ${other.role}`;
}

function otherSubjects({ subjects }: ReadApproval, gained: readonly Gain[]): string | undefined {
  const allowed = new Set(subjects);
  const others = subjects ? gained.map(({ subject }) => subject).filter((subject) => !allowed.has(subject)) : [];
  return others.length > 0 ? `it does not list ${listed(others)}` : undefined;
}

function otherGains({ gains }: ReadApproval, gained: readonly Gain[]): string | undefined {
  if (!gains) return undefined;
  const keyOf = ({ subject, capability }: ReviewedGain): string => `${capability} ${subject}`;
  const reviewed = groupBy(gains, keyOf);
  const others = gained.filter((gain) => !reviewed.get(keyOf(gain))?.some((entry) => wasReviewed(gain, entry)));
  return others.length > 0 ? `it does not list ${listed(others.map(describeGain))}` : undefined;
}

// Bindings are applied one at a time, so a namespace's share of a reviewed cluster-wide gain can come first.
function wasReviewed(gain: Gain, { scope, names }: ReviewedGain): boolean {
  const inScope = scope === 'cluster' || scope === gain.namespace;
  return inScope && (!names || (gain.names?.every((name) => names.includes(name)) ?? false));
}

function beyondTrust(untrusted: readonly Gain[]): Mismatch {
  return {
    reason: 'beyond-trust',
    message: `the policy does not trust this actor to grant ${listed(untrusted.map(describeGain))}`,
  };
}

function describeGain({ subject, capability, scope }: Gain): string {
  return `${capability} for ${subject} in ${scope}`;
}
