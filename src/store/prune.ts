import { appendJournal } from './journal.js';
import { SETTLED, type Db } from './tables.js';

/**
 * Removes what is known of a cluster before a time, and returns the number of revisions removed.
 * Call with the cluster's lock held, once the base includes the old writes.
 */
export async function deleteBefore(db: Db, cluster: string, before: number): Promise<number> {
  const { numDeletedRows } = await db
    .deleteFrom('investigations')
    .where('cluster', '=', cluster)
    .where('at', '<', before)
    .executeTakeFirstOrThrow();
  await db.deleteFrom('losses').where('cluster', '=', cluster).where('at', '<', before).execute();
  await db.deleteFrom('activity').where('cluster', '=', cluster).where('last_at', '<', before).execute();
  await db
    .deleteFrom('writes')
    .where('cluster', '=', cluster)
    .where('step', '=', SETTLED)
    .where('at', '<', before)
    .execute();
  if (numDeletedRows > 0) await appendJournal(db, cluster, [{ pruned_before: before }]);
  return Number(numDeletedRows);
}

/** Removes evidence that no remaining result can cite, and old alerts that are closed. */
export async function deleteUnreferenced(db: Db, before: number): Promise<void> {
  const { oldest } = await db
    .selectFrom('investigations')
    .select(({ fn }) => fn.min<number | null>('at').as('oldest'))
    .executeTakeFirstOrThrow();
  await db
    .deleteFrom('evidence')
    .where('at', '<', Math.min(before, oldest ?? before))
    .execute();
  await db.deleteFrom('alerts').where('closed_at', '<', before).execute();
}
