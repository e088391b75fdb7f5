import { sql } from 'kysely';
import type { Db, Tables } from './tables.js';

export const PRIMARY_KEYS = {
  clusters: ['name'],
  heartbeats: ['cluster'],
  writes: ['cluster', 'key'],
  memberships: ['cluster', 'subject', 'user_name'],
  activity: ['cluster', 'user_name', 'last_at', 'key'],
  losses: ['cluster', 'write_key', 'subject'],
  investigations: ['cluster', 'write_key', 'revision'],
  evidence: ['id'],
  journal: ['cluster', 'sequence'],
  alerts: ['id'],
} as const;

export type TableName = keyof typeof PRIMARY_KEYS;

const PAGE_SIZE = 200;

/** Every row of a table in the order of its key, a page at a time. */
export async function* scanTable<Name extends TableName>(db: Db, table: Name): AsyncGenerator<Tables[Name][]> {
  const key: readonly string[] = PRIMARY_KEYS[table];
  const columns = sql.join(key.map((column) => sql.ref(column)));
  let after = sql``;
  for (;;) {
    const query = sql<Tables[Name]>`select * from ${sql.table(table)} ${after} order by ${columns} limit ${PAGE_SIZE}`;
    const { rows } = await query.execute(db);
    if (rows.length > 0) yield rows;
    const last = rows[PAGE_SIZE - 1] as Record<string, unknown> | undefined;
    if (!last) return;
    after = sql`where (${columns}) > (${sql.join(key.map((column) => last[column]))})`;
  }
}
