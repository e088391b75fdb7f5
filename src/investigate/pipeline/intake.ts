import { sha256 } from '../../core/hash.js';
import { groupBy } from '../../core/values.js';
import { addActivity, addMemberships } from '../../store/aftermath.js';
import { columnText } from '../../store/rows.js';
import type { Store } from '../../store/store.js';
import type { ActivityRow, Db, MembershipRow } from '../../store/tables.js';
import { addWrites, type NewWrite } from '../../store/writes.js';
import { subjectsOf } from '../answer/follow-up.js';
import { maskDistinctly } from '../history/mask.js';
import type { AuditBatch, Identity, SensitiveRequest } from '../sources/events.js';
import { KEPT_REPEATS, REPEAT_SPAN_MS } from './limits.js';

const REMEMBERED_KEYS = 100_000;

/** Events of one cluster. */
export interface Delivery extends Pick<AuditBatch, 'writes' | 'requests' | 'memberships'> {
  cluster: string;
}

/** `nameOf` turns the id that a log gives a cluster, if any, into the name of a history. */
export function splitByCluster(batch: AuditBatch, nameOf: (id: string | undefined) => string): Delivery[] {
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

/** A user's requests, with the user said once. */
export interface PackedRequests {
  user: Identity;
  requests: Omit<SensitiveRequest, 'user' | 'cluster'>[];
}

/** Stores events, masked. It needs no lock, and storing one twice changes nothing. */
export class Intake {
  private readonly knownIdentities = new Set<string>();
  private readonly repeats = new Map<string, number>();

  constructor(private readonly store: Store) {}

  /** One transaction, which `alongside` may add to. Returns how many writes were new. */
  async save(deliveries: readonly Delivery[], alongside?: (db: Db) => Promise<void>): Promise<number> {
    if (this.knownIdentities.size > REMEMBERED_KEYS) this.knownIdentities.clear();
    if (this.repeats.size > REMEMBERED_KEYS) this.repeats.clear();
    try {
      const writes = deliveries.flatMap(writeRows);
      const activity = deliveries.flatMap((delivery) => this.activityRows(delivery));
      const memberships = deliveries.flatMap((delivery) => this.membershipRows(delivery));
      return await this.store.transaction(async (db) => {
        await addMemberships(db, memberships);
        await addActivity(db, activity);
        const added = await addWrites(db, writes);
        await alongside?.(db);
        return added;
      });
    } catch (error) {
      // Both would now claim that the store has what it does not.
      this.knownIdentities.clear();
      this.repeats.clear();
      throw error;
    }
  }

  private membershipRows({ cluster, requests, memberships }: Delivery): MembershipRow[] {
    return [...new Set(requests.map(({ user }) => user)), ...memberships].flatMap((identity) => {
      const key = `${cluster}\n${identityKey(identity)}`;
      if (this.knownIdentities.has(key)) return [];
      this.knownIdentities.add(key);
      const masked = maskDistinctly(identity);
      const user_name = columnText(masked.username);
      return subjectsOf(masked).map((subject) => ({ cluster, subject: columnText(subject), user_name }));
    });
  }

  private activityRows({ cluster, requests }: Delivery): ActivityRow[] {
    const kept = requests.filter((request) => this.isWorthKeeping(cluster, request));
    return [...groupBy(kept, ({ user }) => identityKey(user)).values()].flatMap((own) => activityRow(cluster, own));
  }

  private isWorthKeeping(cluster: string, request: SensitiveRequest): boolean {
    const { user, verb, group, resource, namespace, name, at } = request;
    const span = Math.floor(Date.parse(at) / REPEAT_SPAN_MS);
    const key = [cluster, user.username, verb, group, resource, namespace, name, span].join('\n');
    const count = (this.repeats.get(key) ?? 0) + 1;
    this.repeats.set(key, count);
    return count <= KEPT_REPEATS;
  }
}

function identityKey({ username, groups, arns = [] }: Identity): string {
  return `${username}\n${groups.join('\t')}\n${arns.join('\t')}`;
}

function writeRows({ cluster, writes }: Delivery): NewWrite[] {
  return writes.map((write) => {
    const event = JSON.stringify({ ...maskDistinctly(write), digest: write.digest });
    return { cluster, key: write.digest, at: Date.parse(write.at), event };
  });
}

function activityRow(cluster: string, own: readonly SensitiveRequest[]): ActivityRow[] {
  const [first] = own;
  if (!first) return [];
  const packed: PackedRequests = {
    user: maskDistinctly(first.user),
    requests: own.map(({ user, cluster: _cluster, at, ...request }) => ({ ...maskDistinctly(request), at })),
  };
  const requests = JSON.stringify(packed);
  const times = own.map(({ at }) => Date.parse(at)).sort((one, other) => one - other);
  const span = { first_at: times[0] ?? 0, last_at: times.at(-1) ?? 0 };
  return [
    { cluster, user_name: columnText(packed.user.username), key: sha256(requests).slice(0, 32), ...span, requests },
  ];
}
