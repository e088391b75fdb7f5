// What followed a grant: requests that could have used it, and writes that took it away.
import { columnText, inChunks, sortedBy } from './rows.js';
import type { ActivityRow, Db, LossRow, MembershipRow } from './tables.js';

// No user's name is a space, since a column's text is trimmed.
export const MIXED = ' ';

export async function addMemberships(db: Db, memberships: readonly MembershipRow[]): Promise<void> {
  for (const rows of inChunks(sortedBy(memberships, (row) => row.cluster + row.subject + row.user_name))) {
    await db
      .insertInto('memberships')
      .values(rows)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

export async function addActivity(db: Db, activity: readonly ActivityRow[]): Promise<void> {
  for (const rows of inChunks(sortedBy(activity, ({ cluster, key }) => cluster + key))) {
    await db
      .insertInto('activity')
      .values(rows)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

export function mixedActivity(db: Db, cluster: string): Promise<Pick<ActivityRow, 'requests'>[]> {
  return db
    .selectFrom('activity')
    .select('requests')
    .where('cluster', '=', cluster)
    .where('user_name', '=', MIXED)
    .execute();
}

export function takeMixedActivity(db: Db, cluster: string): Promise<Pick<ActivityRow, 'requests'>[]> {
  return db
    .deleteFrom('activity')
    .where('cluster', '=', cluster)
    .where('user_name', '=', MIXED)
    .returning('requests')
    .execute();
}

/** Those of these subjects that the table has any row for. */
export async function subjectsIn(
  db: Db,
  table: 'memberships' | 'losses',
  cluster: string,
  subjects: readonly string[],
): Promise<Set<string>> {
  const found = new Set<string>();
  const query = db.selectFrom(table).select('subject').distinct().where('cluster', '=', cluster);
  for (const chunk of inChunks(subjects.map((subject) => columnText(subject)))) {
    for (const { subject } of await query.where('subject', 'in', chunk).execute()) found.add(subject);
  }
  return new Set(subjects.filter((subject) => found.has(columnText(subject))));
}

export async function usersOf(db: Db, cluster: string, subject: string, limit: number): Promise<string[]> {
  const rows = await db
    .selectFrom('memberships')
    .select('user_name')
    .where('cluster', '=', cluster)
    .where('subject', '=', columnText(subject))
    .orderBy('user_name')
    .limit(limit)
    .execute();
  return rows.map(({ user_name }) => user_name);
}

/** The sorted activity of a subject's users that ends at or after a time, earliest first. */
export function activityOf(
  db: Db,
  cluster: string,
  { subject, from, limit }: { subject: string; from: number; limit: number },
): Promise<Pick<ActivityRow, 'requests'>[]> {
  const users = db.selectFrom('memberships').select('user_name').where('cluster', '=', cluster);
  return db
    .selectFrom('activity')
    .select('requests')
    .where('cluster', '=', cluster)
    .where('user_name', 'in', users.where('subject', '=', columnText(subject)))
    .where('last_at', '>=', from)
    .orderBy('last_at')
    .limit(limit)
    .execute();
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

/** The keys of the first writes, from a time on, that took something from a subject. */
export async function writesThatTookFrom(
  db: Db,
  cluster: string,
  { subject, from, limit }: { subject: string; from: number; limit: number },
): Promise<string[]> {
  const rows = await db
    .selectFrom('losses')
    .select('write_key')
    .where('cluster', '=', cluster)
    .where('subject', '=', columnText(subject))
    .where('at', '>=', from)
    .orderBy('at')
    .limit(limit)
    .execute();
  return rows.map(({ write_key }) => write_key);
}
