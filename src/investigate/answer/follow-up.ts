// What came of a grant: whether it was used, and whether it was taken back. None of it changes a verdict.
import { groupBy } from '../../core/values.js';
import { capabilityUsedBy, nameIn, type Capability } from '../../rbac/capabilities.js';
import { qualifiedResource } from '../../rbac/diff.js';
import type { Gain } from '../../rbac/gains.js';
import { groupSubject, userSubject, withImpliedGroups, type Subject } from '../../rbac/subjects.js';
import type { Change } from '../cluster/change.js';
import type { Identity, Membership, SensitiveRequest } from '../sources/events.js';

export interface Use {
  subject: Subject;
  /** Who made the requests: the subject, or a member of it. */
  user: string;
  capability: Capability;
  /** Such as `get secrets payments/db`. */
  request: string;
  count: number;
  first_at: string;
  last_at: string;
}

export interface Revocation extends Pick<Gain, 'subject' | 'capability' | 'scope'> {
  at: string;
  by: string;
  event_id: string;
}

export interface FollowUp {
  use: Use[];
  revoked: Revocation[];
  /** For each group that gained, the members that the log shows. */
  members: Record<Subject, string[]>;
}

export interface Aftermath {
  /** Any superset will do: they are filtered by subject, scope and time, and repeats are dropped. */
  requests: Iterable<SensitiveRequest>;
  /** The changes after this one, in order. */
  later: Iterable<Pick<Change, 'write' | 'lost'>>;
  memberships?: Iterable<Membership>;
}

/** Past this many kinds of request, the rest are counted without their object's name. */
const MAX_NAMED_USES = 50;
const MAX_MEMBERS = 50;

/** Every subject that a caller acts as. */
export function subjectsOf({ username, groups, arns = [] }: Identity): Subject[] {
  return [
    ...new Set([
      ...withImpliedGroups(userSubject(username)),
      ...groups.map(groupSubject),
      ...arns.map((arn) => `IAM:${arn}`),
    ]),
  ];
}

export function followUpOf({ write, gained }: Pick<Change, 'write' | 'gained'>, aftermath: Aftermath): FollowUp {
  if (gained.length === 0) return { use: [], revoked: [], members: {} };
  const revoked = revocationsOf(gained, aftermath.later);
  const use = usesOf(
    gained,
    aftermath.requests,
    (gain, at) => at > write.at && at <= (revoked.get(keyOf(gain))?.at ?? at),
  );
  return { use, revoked: [...revoked.values()], members: membersOf(gained, aftermath.memberships ?? []) };
}

function keyOf({ subject, capability, namespace = '' }: Gain): string {
  return `${capability} ${namespace} ${subject}`;
}

function revocationsOf(gained: readonly Gain[], later: Aftermath['later']): Map<string, Revocation> {
  const standing = new Set(gained.map(keyOf));
  const revoked = new Map<string, Revocation>();
  for (const { write, lost } of later) {
    for (const loss of lost) {
      const { subject, capability, scope } = loss;
      if (standing.delete(keyOf(loss)))
        revoked.set(keyOf(loss), {
          subject,
          capability,
          scope,
          at: write.at,
          by: write.actor.username,
          event_id: write.auditId,
        });
    }
    if (standing.size === 0) break;
  }
  return revoked;
}

function usesOf(
  gained: readonly Gain[],
  requests: Aftermath['requests'],
  isHeldAt: (gain: Gain, at: string) => boolean,
): Use[] {
  const bySubject = groupBy(gained, ({ subject }) => subject);
  const uses = new Map<string, Use>();
  const counted = new Set<string>();
  const heldByUser = new Map<Identity, Gain[]>();
  for (const request of requests) {
    const { at, user } = request;
    const held = heldByUser.get(user) ?? subjectsOf(user).flatMap((subject) => bySubject.get(subject) ?? []);
    heldByUser.set(user, held);
    const gain = held.findLast((candidate) => isHeldAt(candidate, at) && exercises(request, candidate));
    if (!gain) continue;
    const id = `${at} ${request.auditId} ${request.verb}`;
    if (counted.has(id)) continue;
    counted.add(id);
    const keyFor = (what: string): string => `${user.username} ${what}`;
    const named = describeRequest(request);
    const what =
      uses.size < MAX_NAMED_USES || uses.has(keyFor(named)) ? named : describeRequest({ ...request, name: undefined });
    const first = {
      subject: gain.subject,
      user: user.username,
      capability: gain.capability,
      request: what,
      count: 0,
      first_at: at,
      last_at: at,
    };
    const use = uses.get(keyFor(what)) ?? first;
    uses.set(keyFor(what), {
      ...use,
      count: use.count + 1,
      first_at: at < use.first_at ? at : use.first_at,
      last_at: at > use.last_at ? at : use.last_at,
    });
  }
  return [...uses.values()].sort((one, other) => one.first_at.localeCompare(other.first_at));
}

function exercises(request: SensitiveRequest, { capability, namespace, names }: Gain): boolean {
  if (namespace !== undefined && request.namespace !== namespace) return false;
  if (names && !names.includes(nameIn(request, request.name ?? ''))) return false;
  return capability === 'wildcard' || capability === capabilityUsedBy(request);
}

function describeRequest({ verb, group, resource, namespace, name }: SensitiveRequest): string {
  const object = namespace && !name ? `in ${namespace}` : [namespace, name].filter(Boolean).join('/');
  return `${verb} ${qualifiedResource(resource, group)} ${object}`.trimEnd();
}

function membersOf(gained: readonly Gain[], memberships: Iterable<Membership>): FollowUp['members'] {
  const members = new Map(
    gained.filter(({ subject }) => subject.startsWith('Group:')).map(({ subject }) => [subject, new Set<string>()]),
  );
  if (members.size === 0) return {};
  for (const { username, groups } of memberships)
    for (const group of groups) members.get(groupSubject(group))?.add(username);
  return Object.fromEntries([...members].map(([group, users]) => [group, [...users].sort().slice(0, MAX_MEMBERS)]));
}
