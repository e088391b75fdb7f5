// A cluster as it was at a past time, from a store or from a snapshot and logs.
import { BollardError } from '../../core/errors.js';
import { listClusters } from '../../store/clusters.js';
import { openStore, usingStore } from '../../store/store.js';
import { listed } from '../answer/words.js';
import { namesCluster } from '../approvals/names.js';
import { unknownObject } from '../cluster/missing.js';
import type { MissingEvidence } from '../cluster/change.js';
import type { Snapshot } from '../cluster/snapshot.js';
import { ClusterState } from '../cluster/state.js';
import { orderWrites } from '../history/order.js';
import { stateAt } from '../history/state-at.js';
import type { WriteEvent } from '../sources/events.js';
import { readAuditLogs } from '../sources/read-logs.js';

export interface History {
  state: ClusterState;
  /** Anything here makes an answer from `state` doubtful. */
  errors: BollardError[];
}

interface Moment {
  /** Needed only when there are several. */
  cluster?: string;
  /** By default, after the last write. */
  at?: string;
}

export async function storedHistory(location: string, { cluster: wanted, at }: Moment): Promise<History> {
  return usingStore(await openStore(location, { create: false }), async (store) => {
    const cluster = chooseCluster(
      (await listClusters(store.db)).map(({ name }) => name),
      wanted,
    );
    const state = cluster === undefined ? undefined : await stateAt({ store, cluster, at });
    if (state) return { state, errors: incomplete(state.unknownObjects().map(unknownObject)) };
    const advice = 'Run `bollard investigate` with --snapshot and this --store first.';
    throw new BollardError('the store has no snapshot of the cluster', { file: store.label, advice });
  });
}

export async function replayLogs(
  snapshot: Snapshot,
  logs: readonly string[],
  { cluster: wanted, at }: Moment,
): Promise<History> {
  const writes: WriteEvent[] = [];
  const errors: BollardError[] = [];
  for await (const batch of readAuditLogs(logs)) {
    for (const write of batch.writes) writes.push(write);
    errors.push(...batch.errors);
  }
  const chosen = chooseCluster([...new Set(writes.flatMap(({ cluster }) => cluster ?? []))], wanted);
  const ordered = orderWrites(writes.filter(({ cluster = chosen }) => cluster === chosen));
  const count = at ? ordered.findLastIndex(({ completedAt }) => completedAt <= at) + 1 : ordered.length;
  const state = new ClusterState(snapshot);
  const missing = ordered.slice(0, count).flatMap((write) => state.apply(write).missing);
  return { state, errors: [...errors, ...incomplete(missing)] };
}

function chooseCluster(known: readonly string[], wanted: string | undefined): string | undefined {
  if (wanted !== undefined && known.includes(wanted)) return wanted;
  const matching = known.filter((cluster) => wanted === undefined || namesCluster(wanted, cluster));
  if (known.length === 0 || matching.length === 1) return matching[0];
  throw new BollardError(`the history is of ${listed(known, 10)}`, { advice: 'Choose one with --cluster.' });
}

function incomplete([first]: readonly MissingEvidence[]): BollardError[] {
  return first ? [new BollardError(`the answer may be wrong. ${first.what}`, { advice: first.remedy })] : [];
}
