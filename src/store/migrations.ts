import { sql } from 'kysely';
import type { Db } from './tables.js';

// Append a step to change the schema. A released step is never edited. Each statement must suit both databases.
const STEPS: readonly (readonly string[])[] = [
  [
    `create table clusters (
      name text primary key, base text, snapshot_digest text, epoch integer not null, step integer not null,
      terms text, terms_digest text, base_at double precision not null, pruned_before double precision not null)`,
    `create table heartbeats (cluster text primary key, heard_at double precision not null)`,
    `create table writes (
      cluster text not null, key text not null, at double precision not null, step integer, change_digest text,
      event text not null, change text, primary key (cluster, key))`,
    `create index writes_by_step on writes (cluster, step, at)`,
    `create table memberships (
      cluster text not null, subject text not null, user_name text not null, primary key (cluster, subject, user_name))`,
    `create table activity (
      cluster text not null, user_name text not null, last_at double precision not null, key text not null,
      requests text not null, primary key (cluster, user_name, last_at, key))`,
    `create table losses (
      cluster text not null, write_key text not null, subject text not null, at double precision not null,
      primary key (cluster, write_key, subject))`,
    `create index losses_by_subject on losses (cluster, subject, at)`,
    `create table investigations (
      cluster text not null, write_key text not null, revision integer not null, id text not null,
      event_id text not null, at double precision not null, kind text not null, namespace text not null,
      name text not null, actor text not null, search text not null, applied integer not null, cause text not null,
      case_digest text not null, status text, is_current integer not null, lease text,
      lease_until double precision not null, finished_at double precision, alerted text,
      result text, record text, case_file text not null, primary key (cluster, write_key, revision))`,
    `create unique index one_current_revision on investigations (cluster, write_key) where is_current = 1`,
    `create index investigations_by_id on investigations (id)`,
    `create index investigations_by_event on investigations (event_id)`,
    `create index investigations_by_time on investigations (at, id) where is_current = 1`,
    `create index investigations_by_status on investigations (status, cluster, at) where is_current = 1`,
    `create index investigations_open on investigations (cluster, at) where status is null`,
    `create index investigations_unannounced on investigations (finished_at) where is_current = 1 and alerted is null`,
    `create table evidence (id text primary key, at double precision not null, body text not null)`,
    `create table journal (
      cluster text not null, sequence integer not null, entry text not null, primary key (cluster, sequence))`,
    `create table alerts (
      id text primary key, target text not null, signature text not null, content text not null,
      opened_at double precision not null, due_at double precision not null, attempts integer not null,
      closed_at double precision)`,
    `create index alerts_by_signature on alerts (signature, target)`,
    `create index alerts_open on alerts (due_at) where closed_at is null`,
  ],
];

export const STORE_VERSION = STEPS.length;

/** Call inside a transaction that shuts out other migrations. */
export async function migrate(db: Db, from: number): Promise<void> {
  if (from === 0) {
    await sql`create table store_format (version integer not null)`.execute(db);
    await db.insertInto('store_format').values({ version: 0 }).execute();
  }
  for (const statement of STEPS.slice(from).flat()) await sql.raw(statement).execute(db);
  await db.updateTable('store_format').set({ version: STORE_VERSION }).execute();
}
