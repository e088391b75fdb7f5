import { BollardError } from '../../core/errors.js';
import { selectHead } from '../../store/clusters.js';
import { openStore, usingStore, type Store } from '../../store/store.js';
import type { ClusterState } from '../cluster/state.js';
import { loadTimeline } from './histories.js';

export interface StateQuery {
  /** An open store, its folder or its URL. */
  store: Store | string;
  cluster: string;
  /** By default, after the last write. */
  at?: Date | string;
}

/** A cluster's RBAC objects at a time in its history. Undefined when the store has no snapshot of that cluster. */
export async function stateAt({ store, cluster, at }: StateQuery): Promise<ClusterState | undefined> {
  if (typeof store === 'string') {
    return usingStore(await openStore(store, { create: false }), (opened) => stateAt({ store: opened, cluster, at }));
  }
  const time = at === undefined ? Infinity : new Date(at).getTime();
  if (Number.isNaN(time)) throw new BollardError('this is not a time', { advice: 'Write it as 2026-03-02T09:00:00Z.' });
  return store.consistentRead(async (db) => {
    const head = await selectHead(db, cluster).executeTakeFirst();
    if (!head?.snapshot_digest) return undefined;
    if (time < head.base_at) {
      throw new BollardError(`the history of ${cluster} starts at ${new Date(head.base_at).toISOString()}`, {
        file: store.label,
        advice: 'What came before was pruned, or replaced by a newer snapshot. Ask about a later time.',
      });
    }
    const timeline = await loadTimeline(db, cluster);
    timeline.rewindTo(timeline.writes.findLastIndex(({ completedAt }) => Date.parse(completedAt) <= time) + 1);
    return timeline.state;
  });
}
