import { listClusters } from '../../store/clusters.js';
import type { Store } from '../../store/store.js';
import { changePages } from '../../store/writes.js';
import { subjectsOf } from '../answer/follow-up.js';
import type { Change } from '../cluster/change.js';
import { maskDistinctly } from '../history/mask.js';
import type { RequestSpool } from '../sources/request-spool.js';
import type { ClusterNames } from './cluster-names.js';
import { splitByCluster, type Intake } from './intake.js';

/** Stores only the requests of those who gained something in the history, which spares most of a large log's. */
export async function saveSpooledUse(
  spool: RequestSpool,
  names: ClusterNames,
  store: Store,
  intake: Intake,
): Promise<void> {
  const gainers = await gainersIn(store);
  if (gainers.size === 0) return;
  const nameOf = (id: string | undefined): string => names.nameOf(id);
  const pages = spool.drain(({ cluster, user }) =>
    subjectsOf(maskDistinctly(user)).some((subject) => gainers.has(`${nameOf(cluster)} ${subject}`)),
  );
  for (const requests of pages) await intake.save(splitByCluster({ requests, writes: [], memberships: [] }, nameOf));
}

async function gainersIn({ db }: Store): Promise<Set<string>> {
  const gainers = new Set<string>();
  for (const { name } of await listClusters(db)) {
    for await (const page of changePages(db, name)) {
      const gains = page.flatMap((change) => (JSON.parse(change) as Change).gained);
      for (const { subject } of gains) gainers.add(`${name} ${subject}`);
    }
  }
  return gainers;
}
