// The outbox of alerts. Call these inside `store.withLock('alerts')`.
import { sql } from 'kysely';
import { IS_CURRENT, type ResultRow } from './results.js';
import type { AlertRow, Db } from './tables.js';

const BATCH = 100;

/** Current results that the alerter has not seen, finished since a time. */
export function unannouncedResults(db: Db, since: number): Promise<ResultRow[]> {
  return db
    .selectFrom('investigations')
    .select(['cluster', 'write_key', 'id', 'revision', 'is_current', 'cause', 'at', 'result'])
    .where(IS_CURRENT)
    .where(sql<boolean>`alerted is null`)
    .where('finished_at', '>=', since)
    .orderBy('finished_at')
    .limit(BATCH)
    .execute();
}

type WriteRef = Pick<ResultRow, 'cluster' | 'write_key'>;

export async function wasAnnounced(db: Db, { cluster, write_key }: WriteRef, signature: string): Promise<boolean> {
  const revisions = db.selectFrom('investigations').select('revision').where('cluster', '=', cluster);
  return (await revisions.where('write_key', '=', write_key).where('alerted', '=', signature).execute()).length > 0;
}

export async function markAnnounced(db: Db, row: ResultRow, signature: string): Promise<void> {
  const ofWrite = db
    .updateTable('investigations')
    .where('cluster', '=', row.cluster)
    .where('write_key', '=', row.write_key);
  await ofWrite.set({ alerted: signature }).where('revision', '=', row.revision).execute();
}

/** For an alert that was withdrawn before it went out, so that a later revision can raise it again. */
export async function unmarkAnnounced(db: Db, { cluster, write_key }: WriteRef, signature: string): Promise<void> {
  const ofWrite = db.updateTable('investigations').where('cluster', '=', cluster).where('write_key', '=', write_key);
  await ofWrite.set({ alerted: '' }).where('alerted', '=', signature).execute();
}

export function latestAlert(db: Db, target: string, signature: string): Promise<AlertRow | undefined> {
  const same = db.selectFrom('alerts').selectAll().where('signature', '=', signature).where('target', '=', target);
  return same.orderBy('opened_at', 'desc').limit(1).executeTakeFirst();
}

export function dueAlerts(db: Db, target: string, now: number, limit: number): Promise<AlertRow[]> {
  const open = db.selectFrom('alerts').selectAll().where('closed_at', 'is', null).where('target', '=', target);
  return open.where('due_at', '<=', now).orderBy('due_at').limit(limit).execute();
}

export async function addAlert(db: Db, alert: AlertRow): Promise<void> {
  await db.insertInto('alerts').values(alert).execute();
}

export async function updateAlert(db: Db, id: string, values: Partial<AlertRow>): Promise<void> {
  await db.updateTable('alerts').set(values).where('id', '=', id).execute();
}

export async function deleteAlert(db: Db, id: string): Promise<void> {
  await db.deleteFrom('alerts').where('id', '=', id).execute();
}
