import { sql } from 'kysely';
import { chainEntry, findChainBreak, type ChainLink } from '../core/hash-chain.js';
import { digestOf } from '../core/hash.js';
import { sealOf, type JournalEntry, type Seal } from './journal.js';
import { evidenceBodies } from './results.js';
import { scanTable } from './scan.js';
import type { Store } from './store.js';
import type { Db, InvestigationRow } from './tables.js';

export interface StoreProblem {
  /** What is damaged: a revision, a piece of evidence or a cluster's journal. */
  subject: string;
  problem: string;
}

export interface StoreVerification {
  investigations: number;
  evidence: number;
  problems: StoreProblem[];
}

interface SavedRecord {
  audit: ChainLink[];
  evidence: { evidence_id: string }[];
}

/** Checks every hash chain and evidence hash. That shows damage and casual edits, not a rewrite by the store's owner. */
export function verifyStore(store: Store): Promise<StoreVerification> {
  return store.consistentRead(async (db) => {
    const report: StoreVerification = { investigations: 0, evidence: 0, problems: [] };
    const seals = await readJournals(db, report.problems);
    for await (const rows of scanTable(db, 'investigations')) {
      for (const row of rows.filter(({ status }) => status !== null)) {
        report.investigations++;
        const problem = await problemOf(db, row, seals);
        if (problem) report.problems.push({ subject: nameOf(row), problem });
      }
    }
    for (const [subject, seal] of seals) {
      if (!seal.pruned) report.problems.push({ subject, problem: 'it is in the journal, and has been removed' });
    }
    for (const { id } of await writesWithoutCurrent(db)) {
      report.problems.push({ subject: id, problem: 'its latest revision is not the current one' });
    }
    for await (const rows of scanTable(db, 'evidence')) {
      report.evidence += rows.length;
      for (const { id } of rows.filter(({ id, body }) => id !== `ev-${digestOf(parseOrNull(body))}`)) {
        report.problems.push({ subject: id, problem: 'its body does not match its hash' });
      }
    }
    return report;
  });
}

type Seals = Map<string, Seal & { cluster: string; pruned?: boolean }>;

function nameOf({ id, revision }: Pick<Seal, 'id' | 'revision'>): string {
  return `${id} revision ${revision}`;
}

async function readJournals(db: Db, problems: StoreProblem[]): Promise<Seals> {
  const seals: Seals = new Map();
  const heads = new Map<string, ChainLink>();
  for await (const rows of scanTable(db, 'journal')) {
    for (const { cluster, sequence, entry: text } of rows) {
      const entry = { sequence, hash: '', ...(parseOrNull(text) as object) } as JournalEntry;
      const { hash, ...content } = entry;
      const expected = chainEntry(content, heads.get(cluster));
      if (hash !== expected.hash) {
        const fault = sequence === expected.sequence ? 'has been edited' : 'is missing';
        problems.push({ subject: `the journal of ${cluster}`, problem: `entry ${expected.sequence} ${fault}` });
      }
      heads.set(cluster, entry);
      if ('pruned_before' in entry) markPruned(seals, cluster, entry.pruned_before);
      else if (entry.id) seals.set(nameOf(entry), { ...entry, cluster });
    }
  }
  return seals;
}

function markPruned(seals: Seals, cluster: string, before: number): void {
  for (const seal of seals.values()) if (seal.cluster === cluster && seal.at < before) seal.pruned = true;
}

/** Takes the revision's seal out of `seals`, so that those left over have no revision. */
async function problemOf(db: Db, row: InvestigationRow, seals: Seals): Promise<string | undefined> {
  const seal = seals.get(nameOf(row));
  seals.delete(nameOf(row));
  if (!seal) return 'it is not in the journal';
  if (seal.digest !== sealOf(row).digest) return 'it has been edited since it was finished';
  const { audit, evidence } = JSON.parse(row.record ?? '') as SavedRecord;
  const broken = findChainBreak(audit);
  if (broken) return `entry ${broken.position} of its audit trail is ${broken.problem}`;
  const ids = evidence.map(({ evidence_id }) => evidence_id);
  const bodies = await evidenceBodies(db, ids);
  const absent = ids.find((id) => !bodies.has(id));
  return absent && `its evidence ${absent} has been removed`;
}

function writesWithoutCurrent(db: Db): Promise<{ id: string }[]> {
  return db
    .selectFrom('investigations')
    .select(({ fn }) => fn.max('id').as('id'))
    .where('status', 'is not', null)
    .groupBy(['cluster', 'write_key'])
    .having(sql<boolean>`max(revision) <> max(revision * is_current)`)
    .execute();
}

function parseOrNull(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}
