import type { SelectQueryBuilder } from 'kysely';
import type { ClusterHead, ClusterRow, Db, Tables } from './tables.js';

export interface ClusterSummary {
  name: string;
  has_snapshot: boolean;
  /** When it last sent anything to the service. */
  last_heard_at: string | null;
}

export function selectHead(db: Db, name: string): SelectQueryBuilder<Tables, 'clusters', ClusterHead> {
  return db
    .selectFrom('clusters')
    .select(['name', 'base_at', 'snapshot_digest', 'epoch', 'step', 'terms_digest', 'pruned_before'])
    .where('name', '=', name);
}

export async function updateCluster(db: Db, name: string, values: Partial<ClusterRow>): Promise<void> {
  await db.updateTable('clusters').set(values).where('name', '=', name).execute();
}

export async function clusterDocument(db: Db, name: string, column: 'base' | 'terms'): Promise<unknown> {
  const row = await db.selectFrom('clusters').select(column).where('name', '=', name).executeTakeFirst();
  return JSON.parse(row?.[column] ?? 'null');
}

export async function listClusters(db: Db): Promise<ClusterSummary[]> {
  const rows = await db
    .selectFrom('clusters')
    .leftJoin('heartbeats', 'heartbeats.cluster', 'clusters.name')
    .select(['name', 'snapshot_digest', 'heard_at'])
    .orderBy('name')
    .execute();
  return rows.map(({ name, snapshot_digest, heard_at }) => ({
    name,
    has_snapshot: snapshot_digest !== null,
    last_heard_at: heard_at === null ? null : new Date(heard_at).toISOString(),
  }));
}

export async function recordHeartbeat(db: Db, cluster: string, at: number): Promise<void> {
  await db
    .insertInto('heartbeats')
    .values({ cluster, heard_at: at })
    .onConflict((conflict) => conflict.column('cluster').doUpdateSet({ heard_at: at }))
    .execute();
}

/** The clusters with writes to place, or with an investigation that nobody holds. */
export async function clustersWithWork(db: Db, now: number): Promise<string[]> {
  const rows = await db
    .selectFrom('clusters')
    .select('name')
    .where((eb) =>
      eb.or([
        eb.exists(
          eb.selectFrom('writes').select('key').whereRef('cluster', '=', 'clusters.name').where('step', 'is', null),
        ),
        eb.exists(
          eb
            .selectFrom('investigations')
            .select('revision')
            .whereRef('cluster', '=', 'clusters.name')
            .where('status', 'is', null)
            .where('lease_until', '<', now),
        ),
      ]),
    )
    .execute();
  return rows.map(({ name }) => name);
}

/** Writes that have no result yet, and results that are being revised. */
export async function countBacklog(db: Db): Promise<number> {
  const { total } = await db
    .selectNoFrom((eb) =>
      eb(
        eb
          .selectFrom('writes')
          .select(eb.fn.countAll<number>().as('count'))
          .where('cluster', 'in', eb.selectFrom('clusters').select('name'))
          .where('step', 'is', null),
        '+',
        eb.selectFrom('investigations').select(eb.fn.countAll<number>().as('count')).where('status', 'is', null),
      ).as('total'),
    )
    .executeTakeFirstOrThrow();
  return Number(total);
}
