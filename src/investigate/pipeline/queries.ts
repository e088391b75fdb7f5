// What the CLI, the API and the console read.
import { BollardError } from '../../core/errors.js';
import { groupBy } from '../../core/values.js';
import {
  currentResults,
  evidenceBodies,
  pageOfResults,
  resolveReference,
  revisionsOf,
  type PageRequest,
  type ResultFilter,
  type ResultRow,
} from '../../store/results.js';
import type { Store } from '../../store/store.js';
import type { Db } from '../../store/tables.js';
import { changesOf } from '../../store/writes.js';
import type { Change } from '../cluster/change.js';
import type { EvidenceBody, FinishedRecord } from '../loop/index.js';
import type { CaseFile } from './cases.js';
import { FollowUps, NO_FOLLOW_UP } from './follow-ups.js';
import type { Cause, ChangeResult, Investigation, StoredResult } from './result.js';

export async function listResults(
  { db }: Store,
  filter: ResultFilter,
  page: PageRequest,
): Promise<{ items: ChangeResult[]; next: string | null }> {
  const { rows, next } = await pageOfResults(db, filter, page);
  return { items: await resultsFrom(db, rows), next };
}

/** The current results of these writes, in the order of the keys. */
export async function resultsOfWrites({ db }: Store, cluster: string, keys: string[]): Promise<ChangeResult[]> {
  const rows = await currentResults(db, cluster, keys);
  const place = new Map(keys.map((key, index) => [key, index]));
  const placeOf = ({ write_key }: ResultRow): number => place.get(write_key) ?? 0;
  return resultsFrom(
    db,
    rows.sort((one, other) => placeOf(one) - placeOf(other)),
  );
}

/** By investigation id, its first six or more digits, or auditID. Without `revision` it is the current one. */
export async function findInvestigation(
  { db }: Store,
  reference: string,
  revision?: number,
): Promise<Investigation | undefined> {
  const [match, ...others] = await resolveReference(db, reference);
  if (!match) return undefined;
  if (others.length > 0) {
    const ids = [match, ...others].map(({ id }) => id).join('\n');
    throw new BollardError('more than one investigation matches', { advice: `Name one of these:\n${ids}` });
  }
  const rows = await revisionsOf(db, match.cluster, match.write_key);
  const row = rows.find((candidate) => (revision ? candidate.revision === revision : candidate.is_current));
  if (!row) return undefined;
  const { change } = JSON.parse(row.case_file) as CaseFile;
  const { state, metadata, audit, evidence } = JSON.parse(row.record ?? '') as FinishedRecord;
  const bodies = await evidenceBodies(
    db,
    evidence.map(({ evidence_id }) => evidence_id),
  );
  return {
    result: { ...resultFrom(row), ...(await (await FollowUps.read(db, row.cluster, change.gained)).of(change)) },
    change,
    state,
    metadata,
    evidence: evidence.map((item) => ({
      ...item,
      body: JSON.parse(bodies.get(item.evidence_id) ?? 'null') as EvidenceBody | null,
    })),
    audit,
    revisions: rows.map(resultFrom).map(({ investigation_id, revision, current, cause, status, timestamps }) => {
      return { investigation_id, revision, current, cause, status, finished_at: timestamps.finished_at };
    }),
  };
}

/** A result without its use and revocation. */
export function resultFrom({ cluster, revision, is_current, cause, result }: ResultRow): ChangeResult {
  const stored = JSON.parse(result ?? '') as StoredResult;
  return { ...stored, cluster, revision, current: is_current === 1, cause: cause as Cause, ...NO_FOLLOW_UP };
}

async function resultsFrom(db: Db, rows: readonly ResultRow[]): Promise<ChangeResult[]> {
  const entries = rows.map((row) => ({ key: row.write_key, result: resultFrom(row) }));
  const granting = entries.filter(({ result }) => result.gained.length > 0);
  for (const [cluster, own] of groupBy(granting, ({ result }) => result.cluster)) {
    const keys = own.map(({ key }) => key);
    const changes = new Map(
      [...(await changesOf(db, cluster, keys))].map(([key, json]) => [key, JSON.parse(json) as Change]),
    );
    const gains = [...changes.values()].flatMap(({ gained }) => gained);
    const followUps = await FollowUps.read(db, cluster, gains);
    for (const { key, result } of own) {
      const change = changes.get(key);
      if (change) Object.assign(result, await followUps.of(change));
    }
  }
  return entries.map(({ result }) => result);
}
