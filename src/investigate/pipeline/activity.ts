// Requests that could be a use of dangerous access, as the store keeps them.
// A row for each user in each delivery would cost more than all the rest of intake, so a delivery is first stored as
// one mixed row, and mixed rows are sorted into rows by user once there are enough.
import { sha256 } from '../../core/hash.js';
import { groupBy } from '../../core/values.js';
import { addActivity, MIXED, takeMixedActivity } from '../../store/aftermath.js';
import { columnText } from '../../store/rows.js';
import type { ActivityRow, Db } from '../../store/tables.js';
import { maskDistinctly } from '../history/mask.js';
import type { Identity, SensitiveRequest } from '../sources/events.js';

// Enough to tell apart two requests of the same microsecond, and too short to be a secret.
const AUDIT_ID_KEPT = 6;

type PackedRequest = [
  at: string,
  id: string,
  verb: string,
  group: string,
  resource: string,
  namespace: string,
  name: string,
];

export interface UserActivity {
  user: Identity;
  requests: PackedRequest[];
}

/** `user` is the caller of all these requests, already masked. */
export function pack(user: Identity, requests: readonly SensitiveRequest[]): UserActivity {
  const packed = requests.map(({ at, auditId, verb, group, resource, namespace = '', name = '' }): PackedRequest => {
    return [at, auditId.slice(-AUDIT_ID_KEPT), ...maskDistinctly([verb, group, resource, namespace, name] as const)];
  });
  return { user, requests: packed };
}

export function* unpack(activities: Iterable<UserActivity>): Generator<SensitiveRequest> {
  for (const { user, requests } of activities) {
    for (const [at, auditId, verb, group, resource, namespace, name] of requests) {
      yield { user, at, auditId, verb, group, resource, namespace: namespace || undefined, name: name || undefined };
    }
  }
}

export function activitiesIn(rows: readonly Pick<ActivityRow, 'requests'>[]): UserActivity[] {
  return rows.flatMap(({ requests }) => JSON.parse(requests) as UserActivity[]);
}

export function mixedRow(cluster: string, activities: readonly UserActivity[]): ActivityRow {
  const requests = JSON.stringify(activities);
  const times = activities.flatMap((activity) => activity.requests.map(([at]) => at));
  const lastAt = Date.parse(times.reduce((one, other) => (one > other ? one : other)));
  return { cluster, user_name: MIXED, key: sha256(requests).slice(0, 32), last_at: lastAt, requests };
}

/** Replaces a cluster's mixed rows, and these further activities, by a row for each user. */
export async function sortByUser(db: Db, cluster: string, further: readonly UserActivity[]): Promise<void> {
  const activities = [...activitiesIn(await takeMixedActivity(db, cluster)), ...further];
  const rows = [...groupBy(activities, ({ user }) => user.username)].map(([username, own]) => ({
    ...mixedRow(cluster, merged(own)),
    user_name: columnText(username),
  }));
  await addActivity(db, rows);
}

export function identityKey({ username, groups, arns = [] }: Identity): string {
  return `${username}\n${groups.join('\t')}\n${arns.join('\t')}`;
}

function merged(activities: readonly UserActivity[]): UserActivity[] {
  return [...groupBy(activities, ({ user }) => identityKey(user)).values()].flatMap((same) =>
    same[0] ? { user: same[0].user, requests: same.flatMap(({ requests }) => requests) } : [],
  );
}
