// Reading finished investigations.
import { sql, type SelectQueryBuilder } from 'kysely';
import { BollardError } from '../core/errors.js';
import { columnText, containing, inChunks } from './rows.js';
import type { Db, InvestigationRow, Tables } from './tables.js';

export interface ResultFilter {
  cluster?: string;
  status?: readonly string[];
  kind?: string;
  namespace?: string;
  actor?: string;
  applied?: boolean;
  /** Text to find, in any case, in the object's name, the actor, or a subject or capability gained. */
  search?: string;
  since?: Date;
  until?: Date;
}

export interface PageRequest {
  limit: number;
  /** The `next` of the page before. */
  cursor?: string;
}

export interface TimelineBucket {
  start: string;
  counts: Record<string, number>;
}

const RESULT_COLUMNS = ['cluster', 'write_key', 'id', 'revision', 'is_current', 'cause', 'at', 'result'] as const;
export type ResultRow = Pick<InvestigationRow, (typeof RESULT_COLUMNS)[number]>;

// The literal lets both planners use the partial indexes.
export const IS_CURRENT = sql<boolean>`is_current = 1`;

function matching(db: Db, filter: ResultFilter): SelectQueryBuilder<Tables, 'investigations', object> {
  let query = db.selectFrom('investigations').where(IS_CURRENT);
  for (const column of ['cluster', 'kind', 'namespace', 'actor'] as const) {
    const value = filter[column];
    if (value !== undefined) query = query.where(column, '=', columnText(value));
  }
  const { status, applied, search, since, until } = filter;
  if (status?.length)
    query = query.where(
      'status',
      'in',
      status.map((name) => columnText(name)),
    );
  if (applied !== undefined) query = query.where('applied', '=', applied ? 1 : 0);
  if (search) query = query.where(sql<boolean>`search like ${containing(columnText(search).toLowerCase())} escape '!'`);
  if (since) query = query.where('at', '>=', since.getTime());
  if (until) query = query.where('at', '<', until.getTime());
  return query;
}

/** Current results, newest change first. */
export async function pageOfResults(
  db: Db,
  filter: ResultFilter,
  { limit, cursor }: PageRequest,
): Promise<{ rows: ResultRow[]; next: string | null }> {
  let query = matching(db, filter).select(RESULT_COLUMNS).orderBy('at', 'desc').orderBy('id', 'desc');
  if (cursor) {
    const [, at, id] = /^(-?\d+(?:\.\d+)?)_([\w-]+)$/.exec(cursor) ?? [];
    if (!id) throw new BollardError('the cursor is not valid', { advice: 'Pass the `next` of the page before.' });
    query = query.where(sql<boolean>`(at, id) < (${Number(at)}, ${id})`);
  }
  const rows = await query.limit(limit + 1).execute();
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { rows: rows.slice(0, limit), next: last ? `${last.at}_${last.id}` : null };
}

export async function countByStatus(db: Db, filter: ResultFilter = {}): Promise<Record<string, number>> {
  const rows = await matching(db, filter)
    .select(({ fn }) => ['status', fn.countAll().as('count')])
    .groupBy('status')
    .execute();
  return Object.fromEntries(rows.map(({ status, count }) => [String(status), Number(count)]));
}

/** Counts by status in equal spans of time, from the first change that matches to the last. */
export async function timelineOf(
  db: Db,
  filter: ResultFilter,
  bucketCount: number,
): Promise<{ bucket_seconds: number; buckets: TimelineBucket[] }> {
  const { first, last } = await matching(db, filter)
    .select(({ fn }) => [fn.min<number | null>('at').as('first'), fn.max<number | null>('at').as('last')])
    .executeTakeFirstOrThrow();
  if (first === null || last === null) return { bucket_seconds: 0, buckets: [] };
  const start = Math.floor(first / 1000) * 1000;
  const width = (Math.floor((last - start) / bucketCount / 1000) + 1) * 1000;
  const rows = await matching(db, filter)
    .select(({ fn }) => [
      sql<number>`cast(round(at - ${sql.lit(start)}) as bigint) / ${sql.lit(width)}`.as('bucket'),
      'status',
      fn.countAll().as('count'),
    ])
    .groupBy([sql`1`, 'status'])
    .execute();
  const buckets = Array.from({ length: Math.floor((last - start) / width) + 1 }, (_, index): TimelineBucket => ({
    start: new Date(start + index * width).toISOString(),
    counts: {},
  }));
  for (const { bucket, status, count } of rows) {
    const { counts = {} } = buckets[Number(bucket)] ?? buckets.at(-1) ?? {};
    counts[String(status)] = (counts[String(status)] ?? 0) + Number(count);
  }
  return { bucket_seconds: width / 1000, buckets };
}

export async function currentResults(db: Db, cluster: string, writeKeys: readonly string[]): Promise<ResultRow[]> {
  const rows: ResultRow[] = [];
  for (const keys of inChunks(writeKeys)) {
    const query = db.selectFrom('investigations').select(RESULT_COLUMNS).where('cluster', '=', cluster);
    rows.push(...(await query.where('write_key', 'in', keys).where(IS_CURRENT).execute()));
  }
  return rows;
}

/** The writes that an investigation's id, the start of one, or an auditID could mean. */
export function resolveReference(
  db: Db,
  reference: string,
): Promise<Pick<InvestigationRow, 'cluster' | 'write_key' | 'id'>[]> {
  const text = columnText(reference);
  const prefix = /^(?:inv-)?([\da-f]{6,64})$/.exec(text)?.[1];
  const idsEnding = (digit: string): string => `inv-${(prefix ?? '').padEnd(64, digit)}`;
  return db
    .selectFrom('investigations')
    .select(({ fn }) => ['cluster', 'write_key', fn.max('id').as('id')])
    .where((eb) =>
      eb.or([eb('event_id', '=', text), ...(prefix ? [eb.between('id', idsEnding('0'), idsEnding('f'))] : [])]),
    )
    .where('status', 'is not', null)
    .groupBy(['cluster', 'write_key'])
    .limit(20)
    .execute();
}

/** A write's finished revisions, earliest first. */
export function revisionsOf(db: Db, cluster: string, writeKey: string): Promise<InvestigationRow[]> {
  return db
    .selectFrom('investigations')
    .selectAll()
    .where('cluster', '=', cluster)
    .where('write_key', '=', writeKey)
    .where('status', 'is not', null)
    .orderBy('revision')
    .execute();
}

/** Each body's JSON, by evidence id. */
export async function evidenceBodies(db: Db, ids: readonly string[]): Promise<Map<string, string>> {
  const bodies = new Map<string, string>();
  for (const chunk of inChunks(ids)) {
    const rows = await db.selectFrom('evidence').select(['id', 'body']).where('id', 'in', chunk).execute();
    for (const { id, body } of rows) bodies.set(id, body);
  }
  return bodies;
}
