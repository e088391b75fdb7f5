// The writes that make up a cluster's history.
import { sql } from 'kysely';
import { inChunks, sortedBy } from './rows.js';
import type { Db, WriteRow } from './tables.js';

export type NewWrite = Pick<WriteRow, 'cluster' | 'key' | 'at' | 'event'>;

const PAGE_SIZE = 100;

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

/** The earliest of the writes that have no place in the history yet. */
export function waitingWrites(
  db: Db,
  cluster: string,
  limit: number,
): Promise<Pick<WriteRow, 'key' | 'at' | 'event'>[]> {
  const waiting = db.selectFrom('writes').where('cluster', '=', cluster).where('step', 'is', null);
  return waiting.select(['key', 'at', 'event']).orderBy('at').limit(limit).execute();
}

export function writesPlacedAfter(db: Db, cluster: string, step: number): Promise<Pick<WriteRow, 'event'>[]> {
  return db.selectFrom('writes').select('event').where('cluster', '=', cluster).where('step', '>', step).execute();
}

export async function setStep(db: Db, cluster: string, keys: readonly string[], step: number | null): Promise<void> {
  for (const chunk of inChunks(keys)) {
    await db.updateTable('writes').set({ step }).where('cluster', '=', cluster).where('key', 'in', chunk).execute();
  }
}

export async function deleteWrites(db: Db, cluster: string, keys: readonly string[]): Promise<void> {
  for (const chunk of inChunks(keys)) {
    await db.deleteFrom('writes').where('cluster', '=', cluster).where('key', 'in', chunk).execute();
  }
}

export async function changeDigests(
  db: Db,
  cluster: string,
  keys: readonly string[],
): Promise<Map<string, string | null>> {
  const digests = new Map<string, string | null>();
  for (const chunk of inChunks(keys)) {
    const query = db.selectFrom('writes').select(['key', 'change_digest']).where('cluster', '=', cluster);
    for (const row of await query.where('key', 'in', chunk).execute()) digests.set(row.key, row.change_digest);
  }
  return digests;
}

/** In plain SQL, since building the query would cost more than running it. */
export async function saveChange(db: Db, cluster: string, key: string, change: string, digest: string): Promise<void> {
  const ofWrite = sql`cluster = ${cluster} and key = ${key}`;
  await sql`update writes set change = ${change}, change_digest = ${digest} where ${ofWrite}`.execute(db);
}

/** What each analysed write changed, as JSON, a page at a time. */
export async function* changePages(db: Db, cluster: string): AsyncGenerator<string[]> {
  const query = db.selectFrom('writes').select(['key', 'change']).where('cluster', '=', cluster);
  let after: string | undefined = '';
  while (after !== undefined) {
    const page: Pick<WriteRow, 'key' | 'change'>[] = await query
      .where('key', '>', after)
      .orderBy('key')
      .limit(PAGE_SIZE)
      .execute();
    yield page.flatMap(({ change }) => change ?? []);
    after = page[PAGE_SIZE - 1]?.key;
  }
}

export async function changesOf(db: Db, cluster: string, keys: readonly string[]): Promise<Map<string, string>> {
  const changes = new Map<string, string>();
  for (const chunk of inChunks(keys)) {
    const query = db.selectFrom('writes').select(['key', 'change']).where('cluster', '=', cluster);
    for (const { key, change } of await query.where('key', 'in', chunk).execute()) if (change) changes.set(key, change);
  }
  return changes;
}
