import { groupBy } from '../../core/values.js';
import { addActivity, addMemberships } from '../../store/aftermath.js';
import { columnText, sortedBy } from '../../store/rows.js';
import type { Store } from '../../store/store.js';
import type { Db, MembershipRow } from '../../store/tables.js';
import { addWrites, type NewWrite } from '../../store/writes.js';
import { subjectsOf } from '../answer/follow-up.js';
import { maskDistinctly } from '../history/mask.js';
import type { AuditBatch, Identity, SensitiveRequest } from '../sources/events.js';
import { identityKey, mixedRow, pack, sortByUser, type UserActivity } from './activity.js';
import { KEPT_REPEATS, REPEAT_SPAN } from './limits.js';

const REMEMBERED_KEYS = 100_000;
const MIXED_REQUESTS = 5000;

/** Events of one cluster. */
export interface Delivery extends Pick<AuditBatch, 'writes' | 'requests' | 'memberships'> {
  cluster: string;
}

/** `nameOf` turns the id that a log gives a cluster, if any, into the name of a history. */
export function splitByCluster(
  batch: Omit<Delivery, 'cluster'>,
  nameOf: (id: string | undefined) => string,
): Delivery[] {
  const deliveries = new Map<string | undefined, Delivery>();
  const deliveryOf = ({ cluster: id }: { cluster?: string }): Delivery => {
    const delivery = deliveries.get(id) ?? { cluster: nameOf(id), writes: [], requests: [], memberships: [] };
    deliveries.set(id, delivery);
    return delivery;
  };
  for (const write of batch.writes) deliveryOf(write).writes.push(write);
  for (const request of batch.requests) deliveryOf(request).requests.push(request);
  for (const membership of batch.memberships) deliveryOf(membership).memberships.push(membership);
  return [...deliveries.values()];
}

/** Stores events, masked. It needs no lock, and storing one twice changes nothing. */
export class Intake {
  /** The masked form of each caller whose memberships are in the store. */
  private readonly callers = new Map<string, Identity>();
  private readonly repeats = new Map<string, number>();
  private readonly mixedRequests = new Map<string, number>();

  constructor(private readonly store: Store) {}

  /** One transaction, which `alongside` may add to. Returns how many writes were new. */
  async save(deliveries: readonly Delivery[], alongside?: (db: Db) => Promise<void>): Promise<number> {
    if (this.callers.size > REMEMBERED_KEYS) this.callers.clear();
    if (this.repeats.size > REMEMBERED_KEYS) this.repeats.clear();
    try {
      return await this.store.transaction(async (db) => {
        const byCluster = [...groupBy(deliveries, ({ cluster }) => cluster)];
        for (const [cluster, own] of sortedBy(byCluster, ([name]) => name)) await this.saveCallers(db, cluster, own);
        const added = await addWrites(db, deliveries.flatMap(writeRows));
        await alongside?.(db);
        return added;
      });
    } catch (error) {
      // Both would now claim that the store has what it does not.
      this.callers.clear();
      this.repeats.clear();
      throw error;
    }
  }

  /** Who was seen in which groups, and what they did that could be a use of dangerous access. */
  private async saveCallers(db: Db, cluster: string, deliveries: readonly Delivery[]): Promise<void> {
    const memberships: MembershipRow[] = [];
    const meet = ({ username, groups, arns }: Identity): Identity => {
      const key = `${cluster}\n${identityKey({ username, groups, arns })}`;
      const known = this.callers.get(key);
      if (known) return known;
      const masked = maskDistinctly({ username, groups, arns });
      this.callers.set(key, masked);
      memberships.push(...membershipRows(cluster, masked));
      return masked;
    };
    for (const delivery of deliveries) delivery.memberships.forEach(meet);
    const kept = deliveries.flatMap(({ requests }) =>
      requests.filter((request) => this.isWorthKeeping(cluster, request)),
    );
    const activities = [...groupBy(kept, ({ user }) => meet(user))].map(([user, own]) => pack(user, own));
    await addMemberships(db, memberships);
    if (kept.length > 0) await this.saveActivities(db, cluster, activities, kept.length);
  }

  private async saveActivities(db: Db, cluster: string, activities: UserActivity[], count: number): Promise<void> {
    // A process starts by sorting, as it does not know how many mixed rows there are.
    const mixed = (this.mixedRequests.get(cluster) ?? MIXED_REQUESTS) + count;
    this.mixedRequests.set(cluster, mixed > MIXED_REQUESTS ? 0 : mixed);
    if (mixed > MIXED_REQUESTS) await sortByUser(db, cluster, activities);
    else await addActivity(db, [mixedRow(cluster, activities)]);
  }

  private isWorthKeeping(cluster: string, request: SensitiveRequest): boolean {
    const { user, verb, group, resource, namespace, name, at } = request;
    const span = at.slice(0, REPEAT_SPAN.length);
    const key = `${cluster}\n${user.username}\n${verb} ${group} ${resource} ${namespace} ${name} ${span}`;
    const count = (this.repeats.get(key) ?? 0) + 1;
    this.repeats.set(key, count);
    return count <= KEPT_REPEATS;
  }
}

function membershipRows(cluster: string, identity: Identity): MembershipRow[] {
  const user_name = columnText(identity.username);
  return subjectsOf(identity).map((subject) => ({ cluster, subject: columnText(subject), user_name }));
}

function writeRows({ cluster, writes }: Delivery): NewWrite[] {
  return writes.map((write) => {
    const event = JSON.stringify({ ...maskDistinctly(write), digest: write.digest });
    return { cluster, key: write.digest, at: Date.parse(write.at), event };
  });
}
