// The life of a revision: opened, claimed under a lease, finished. All but the leases need the cluster's lock.
import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { groupBy } from '../core/values.js';
import { appendJournal, sealOf } from './journal.js';
import { IS_CURRENT } from './results.js';
import { inChunks, sortedBy } from './rows.js';
import type { Db, EvidenceRow, InvestigationRow } from './tables.js';

export type NewCase = Omit<
  InvestigationRow,
  'revision' | 'status' | 'is_current' | 'record' | 'result' | 'lease' | 'lease_until' | 'finished_at' | 'alerted'
>;

export type Claim = Pick<
  InvestigationRow,
  'cluster' | 'write_key' | 'revision' | 'id' | 'at' | 'case_file' | 'record'
> & { lease: string };

export interface Outcome {
  claim: Claim;
  status: string;
  result: string;
  record: string;
  evidence: Omit<EvidenceRow, 'at'>[];
}

/**
 * Opens a revision for each case that differs from its write's current one, and returns those writes' keys.
 * An unfinished revision of an outdated case is dropped. The current result stays until the new one is finished.
 */
export async function openRevisions(db: Db, cluster: string, cases: readonly NewCase[]): Promise<string[]> {
  const opened: string[] = [];
  for (const chunk of inChunks(cases)) {
    const keys = chunk.map(({ write_key }) => write_key);
    const known = await db
      .selectFrom('investigations')
      .select(['write_key', 'revision', 'case_digest', 'status', 'is_current'])
      .where('cluster', '=', cluster)
      .where('write_key', 'in', keys)
      .execute();
    const revisionsOf = groupBy(known, ({ write_key }) => write_key);
    const outdated: string[] = [];
    const rows = chunk.flatMap((wanted) => {
      const revisions = revisionsOf.get(wanted.write_key) ?? [];
      const open = revisions.find(({ status }) => status === null);
      const current = revisions.find(({ is_current }) => is_current);
      if (open?.case_digest === wanted.case_digest) return [];
      if (open) outdated.push(wanted.write_key);
      if (current?.case_digest === wanted.case_digest) return [];
      const place = { revision: (current?.revision ?? 0) + 1, is_current: 0 as const, lease_until: 0 };
      return [{ ...wanted, ...place, cause: current ? wanted.cause : 'first' }];
    });
    if (outdated.length > 0) {
      await db
        .deleteFrom('investigations')
        .where('cluster', '=', cluster)
        .where('write_key', 'in', outdated)
        .where('status', 'is', null)
        .execute();
    }
    if (rows.length > 0) await db.insertInto('investigations').values(rows).execute();
    opened.push(...rows.map(({ write_key }) => write_key));
  }
  return opened;
}

/** Opens a revision, on the same case, of each current result that has one of these statuses. */
export async function reopenRevisions(db: Db, cluster: string, statuses: readonly string[]): Promise<void> {
  const current = db.selectFrom('investigations').selectAll().where('cluster', '=', cluster).where(IS_CURRENT);
  const unfinished = { status: null, result: null, record: null, finished_at: null, alerted: null, lease_until: 0 };
  for (const row of await current.where('status', 'in', statuses).execute()) {
    await db
      .insertInto('investigations')
      .values({ ...row, ...unfinished, revision: row.revision + 1, is_current: 0, cause: 'retry' })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

/** Leases unfinished revisions that nobody holds, or whose holder's time is up. */
export async function claimRevisions(db: Db, cluster: string, limit: number, leaseMs: number): Promise<Claim[]> {
  const [lease, now] = [randomUUID(), Date.now()];
  const rows = await db
    .selectFrom('investigations')
    .select(['cluster', 'write_key', 'revision', 'id', 'at', 'case_file', 'record'])
    .where('cluster', '=', cluster)
    .where('status', 'is', null)
    .where('lease_until', '<', now)
    .orderBy('at')
    .limit(limit)
    .execute();
  if (rows.length === 0) return [];
  const keys = rows.map(({ write_key }) => write_key);
  await db
    .updateTable('investigations')
    .set({ lease, lease_until: now + leaseMs })
    .where('cluster', '=', cluster)
    .where('write_key', 'in', keys)
    .where('status', 'is', null)
    .execute();
  return rows.map((row) => ({ ...row, lease }));
}

/** Renews a lease, and saves the progress if given. False when the claim has been taken over or dropped. */
export async function renewClaim(db: Db, claim: Claim, leaseMs: number, record?: string): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('investigations')
    .set({ record, lease_until: Date.now() + leaseMs })
    .where('cluster', '=', claim.cluster)
    .where('write_key', '=', claim.write_key)
    .where('lease', '=', claim.lease)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}

/** Makes each outcome its write's current result, and returns those whose claim still held. */
export async function finishRevisions(db: Db, cluster: string, outcomes: readonly Outcome[]): Promise<Outcome[]> {
  const finished: Outcome[] = [];
  const seals: object[] = [];
  for (const outcome of outcomes) {
    const { claim, status, result, record } = outcome;
    if (!(await saveOutcome(db, outcome))) continue;
    if (claim.revision > 1) await makeCurrent(db, claim);
    finished.push(outcome);
    seals.push(sealOf({ ...claim, status, result, record }));
  }
  await addEvidence(db, finished);
  await appendJournal(db, cluster, seals);
  return finished;
}

/** False when the claim no longer holds. In plain SQL, since building the query would cost more than running it. */
async function saveOutcome(db: Db, { claim, status, result, record }: Outcome): Promise<boolean> {
  const { numAffectedRows = 0n } = await sql`
    update investigations
    set status = ${status}, result = ${result}, record = ${record}, lease = null, finished_at = ${Date.now()},
      is_current = ${claim.revision === 1 ? 1 : 0}
    where cluster = ${claim.cluster} and write_key = ${claim.write_key} and lease = ${claim.lease}`.execute(db);
  return numAffectedRows > 0n;
}

async function makeCurrent(db: Db, { cluster, write_key, revision }: Claim): Promise<void> {
  const ofWrite = db.updateTable('investigations').where('cluster', '=', cluster).where('write_key', '=', write_key);
  await ofWrite
    .set({ is_current: 0 })
    .where('revision', '=', revision - 1)
    .execute();
  await ofWrite.set({ is_current: 1 }).where('revision', '=', revision).execute();
}

async function addEvidence(db: Db, outcomes: readonly Outcome[]): Promise<void> {
  const newest = new Map<string, EvidenceRow>();
  for (const { claim, evidence } of outcomes) {
    for (const { id, body } of evidence) newest.set(id, { id, body, at: Math.max(claim.at, newest.get(id)?.at ?? 0) });
  }
  const later = sql<number>`case when excluded.at > evidence.at then excluded.at else evidence.at end`;
  for (const rows of inChunks(sortedBy([...newest.values()], ({ id }) => id))) {
    await db
      .insertInto('evidence')
      .values(rows)
      .onConflict((conflict) => conflict.column('id').doUpdateSet({ at: later }))
      .execute();
  }
}

export async function hasOpenRevisions(db: Db, cluster: string): Promise<boolean> {
  const open = db.selectFrom('investigations').select('revision').where('cluster', '=', cluster);
  // The order makes SQLite use the index of open revisions, instead of reading every finished one.
  return (await open.where('status', 'is', null).orderBy('at').limit(1).executeTakeFirst()) !== undefined;
}
