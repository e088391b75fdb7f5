import { BollardError } from '../../core/errors.js';
import { listed } from '../answer/words.js';
import { namesCluster } from '../approvals/names.js';
import type { Snapshot } from '../cluster/snapshot.js';
import { ClusterState } from '../cluster/state.js';
import { orderWrites } from '../history/order.js';
import type { WriteEvent } from '../sources/events.js';
import { readAuditLogs } from '../sources/read-logs.js';

export interface Replayed {
  state: ClusterState;
  /** Anything here makes an answer from `state` doubtful. */
  errors: BollardError[];
}

/** The cluster as the snapshot and the logs leave it at a time, or at their end. */
export async function replayLogs(
  snapshot: Snapshot,
  logs: readonly string[],
  { at, cluster }: { at?: string; cluster?: string },
): Promise<Replayed> {
  const writes: WriteEvent[] = [];
  const errors: BollardError[] = [];
  for await (const batch of readAuditLogs(logs)) {
    for (const write of batch.writes) writes.push(write);
    errors.push(...batch.errors);
  }
  const ordered = orderWrites(writesOf(writes, cluster));
  const count = at ? ordered.findLastIndex(({ completedAt }) => completedAt <= at) + 1 : ordered.length;
  const state = new ClusterState(snapshot);
  const missing = ordered.slice(0, count).flatMap((write) => state.apply(write).missing);
  if (missing[0])
    errors.push(new BollardError(`the history is incomplete. ${missing[0].what}`, { advice: missing[0].remedy }));
  return { state, errors };
}

function writesOf(writes: WriteEvent[], wanted: string | undefined): WriteEvent[] {
  const named = [...new Set(writes.flatMap(({ cluster }) => cluster ?? []))];
  const chosen = named.filter((cluster) => wanted === undefined || namesCluster(wanted, cluster));
  if (named.length > 0 && chosen.length !== 1)
    throw new BollardError(`the logs are of ${listed(named, 10)}`, { advice: 'Choose one with --cluster.' });
  return writes.filter(({ cluster }) => cluster === undefined || cluster === chosen[0]);
}
