// The facts of a cluster's history: its writes, and who was seen in which groups.
import { inChunks, sortedBy } from './rows.js';
import type { Db, MembershipRow, WriteRow } from './tables.js';

export type NewWrite = Pick<WriteRow, 'cluster' | 'key' | 'at' | 'event'>;
export type NewMembership = Omit<MembershipRow, 'step'>;
export type StoredWrite = Pick<WriteRow, 'key' | 'at' | 'event' | 'change_digest'>;

/** The facts that still wait to be placed, or those placed after a given step. */
export type Stage = 'waiting' | { placedAfter: number };

/** Returns how many were new. */
export async function addWrites(db: Db, writes: readonly NewWrite[]): Promise<number> {
  let added = 0;
  for (const rows of inChunks(sortedBy(writes, ({ cluster, key }) => cluster + key))) {
    const { numInsertedOrUpdatedRows } = await db
      .insertInto('writes')
      .values(rows)
      .onConflict((conflict) => conflict.doNothing())
      .executeTakeFirstOrThrow();
    added += Number(numInsertedOrUpdatedRows);
  }
  return added;
}

export async function addMemberships(db: Db, memberships: readonly NewMembership[]): Promise<void> {
  for (const rows of inChunks(sortedBy(memberships, ({ cluster, key }) => cluster + key))) {
    await db
      .insertInto('memberships')
      .values(rows)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

export function writesAt(db: Db, cluster: string, stage: Stage, limit?: number): Promise<StoredWrite[]> {
  const all = db.selectFrom('writes').select(['key', 'at', 'event', 'change_digest']).where('cluster', '=', cluster);
  const query = stage === 'waiting' ? all.where('step', 'is', null) : all.where('step', '>', stage.placedAfter);
  return (limit === undefined ? query : query.orderBy('at').limit(limit)).execute();
}

export function membershipsAt(db: Db, cluster: string, stage: Stage): Promise<MembershipRow[]> {
  const all = db.selectFrom('memberships').selectAll().where('cluster', '=', cluster);
  return (stage === 'waiting' ? all.where('step', 'is', null) : all.where('step', '>', stage.placedAfter)).execute();
}

export async function setStep(
  db: Db,
  table: 'writes' | 'memberships',
  cluster: string,
  keys: readonly string[],
  step: number | null,
): Promise<void> {
  for (const chunk of inChunks(keys)) {
    await db.updateTable(table).set({ step }).where('cluster', '=', cluster).where('key', 'in', chunk).execute();
  }
}

export async function deleteWrites(db: Db, cluster: string, keys: readonly string[]): Promise<void> {
  for (const chunk of inChunks(keys)) {
    await db.deleteFrom('writes').where('cluster', '=', cluster).where('key', 'in', chunk).execute();
  }
}

export async function saveChange(db: Db, cluster: string, key: string, change: string, digest: string): Promise<void> {
  await db
    .updateTable('writes')
    .set({ change, change_digest: digest })
    .where('cluster', '=', cluster)
    .where('key', '=', key)
    .execute();
}

/** What each analysed write changed, a page at a time. */
export async function* changePages(db: Db, cluster: string): AsyncGenerator<{ key: string; change: string }[]> {
  const pageSize = 500;
  for (let after: string | undefined = ''; after !== undefined;) {
    const page: { key: string; change: string }[] = await db
      .selectFrom('writes')
      .select(['key', 'change'])
      .where('cluster', '=', cluster)
      .where('key', '>', after)
      .where('change', 'is not', null)
      .$narrowType<{ change: string }>()
      .orderBy('key')
      .limit(pageSize)
      .execute();
    yield page;
    after = page[pageSize - 1]?.key;
  }
}
