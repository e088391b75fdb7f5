// Each cluster has one hash chain, with an entry for every finished revision and every pruning.
import { chainEntry, type ChainLink } from '../core/hash-chain.js';
import { sha256 } from '../core/hash.js';
import { inChunks } from './rows.js';
import type { Db, InvestigationRow } from './tables.js';

export interface Seal {
  id: string;
  revision: number;
  at: number;
  digest: string;
}

export type JournalEntry = ChainLink & (Seal | { pruned_before: number });

type Sealed = Pick<InvestigationRow, 'id' | 'revision' | 'at' | 'status' | 'case_file' | 'record' | 'result'>;

export function sealOf({ id, revision, at, status, case_file, record, result }: Sealed): Seal {
  return { id, revision, at, digest: sha256([status, case_file, record, result].join('\n')) };
}

/** Call with the cluster's lock held. */
export async function appendJournal(db: Db, cluster: string, entries: readonly object[]): Promise<void> {
  const last = await db
    .selectFrom('journal')
    .select('entry')
    .where('cluster', '=', cluster)
    .orderBy('sequence', 'desc')
    .limit(1)
    .executeTakeFirst();
  let previous = last && (JSON.parse(last.entry) as ChainLink);
  const rows = entries.map((entry) => {
    previous = chainEntry(entry, previous);
    return { cluster, sequence: previous.sequence, entry: JSON.stringify(previous) };
  });
  for (const chunk of inChunks(rows)) await db.insertInto('journal').values(chunk).execute();
}
