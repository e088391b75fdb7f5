// What followed a grant: requests that used dangerous access, and writes that took access away.
import { sql } from 'kysely';
import { columnText, containing, inChunks, sortedBy } from './rows.js';
import type { ActivityRow, Db, LossRow } from './tables.js';

/** A row keeps only its first and last time, so that a repeated delivery changes nothing. */
export async function addActivity(db: Db, activity: readonly ActivityRow[]): Promise<void> {
  const earlier = sql<number>`case when excluded.first_at < activity.first_at then excluded.first_at else activity.first_at end`;
  const later = sql<number>`case when excluded.last_at > activity.last_at then excluded.last_at else activity.last_at end`;
  for (const rows of inChunks(sortedBy(activity, ({ cluster, key }) => cluster + key))) {
    await db
      .insertInto('activity')
      .values(rows)
      .onConflict((conflict) =>
        conflict.columns(['cluster', 'user_name', 'key']).doUpdateSet({ first_at: earlier, last_at: later }),
      )
      .execute();
  }
}

export interface ActivityQuery {
  cluster: string;
  who: { user: string } | { group: string };
  from: number;
  until: number;
  /** Text that the row's request must hold. */
  mentioning?: string;
  limit: number;
}

export function findActivity(db: Db, search: ActivityQuery): Promise<ActivityRow[]> {
  const { cluster, who, from, until, mentioning, limit } = search;
  let query = db
    .selectFrom('activity')
    .selectAll()
    .where('cluster', '=', cluster)
    .where('last_at', '>=', from)
    .where('first_at', '<=', until);
  if (mentioning !== undefined) query = query.where(sql<boolean>`request like ${containing(mentioning)} escape '!'`);
  if ('user' in who) {
    query = query.where('user_name', '=', columnText(who.user));
  } else {
    const inGroup = sql<boolean>`group_names like ${containing(JSON.stringify(who.group))} escape '!'`;
    const members = db.selectFrom('memberships').select('user_name').where('cluster', '=', cluster).where(inGroup);
    query = query.where('user_name', 'in', members).where(inGroup);
  }
  return query.orderBy('first_at').orderBy('key').limit(limit).execute();
}

export async function replaceLosses(
  db: Db,
  cluster: string,
  writeKeys: readonly string[],
  losses: readonly LossRow[],
): Promise<void> {
  for (const keys of inChunks(writeKeys)) {
    await db.deleteFrom('losses').where('cluster', '=', cluster).where('write_key', 'in', keys).execute();
  }
  for (const rows of inChunks(losses)) await db.insertInto('losses').values(rows).execute();
}

export interface Loss {
  grant_key: string;
  at: number;
  id: string;
  actor: string;
}

/** Each time that one of these grants was taken away, earliest first. */
export async function findLosses(db: Db, cluster: string, grantKeys: readonly string[]): Promise<Loss[]> {
  const losses: Loss[] = [];
  for (const keys of inChunks(grantKeys)) {
    const rows = await db
      .selectFrom('losses')
      .innerJoin('investigations', (join) =>
        join
          .onRef('investigations.cluster', '=', 'losses.cluster')
          .onRef('investigations.write_key', '=', 'losses.write_key'),
      )
      .select(['grant_key', 'losses.at', 'id', 'actor'])
      .where('losses.cluster', '=', cluster)
      .where('grant_key', 'in', keys)
      .where('is_current', '=', 1)
      .execute();
    for (const row of rows) losses.push(row);
  }
  return losses.sort((one, other) => one.at - other.at);
}
