// The two ways in which a history gets a new start: a snapshot, and pruning. Both need the cluster's lock.
import { sha256 } from '../../core/hash.js';
import { clusterDocument, listClusters, updateCluster } from '../../store/clusters.js';
import { deleteBefore, deleteUnreferenced } from '../../store/prune.js';
import type { Store } from '../../store/store.js';
import { SETTLED, type ClusterHead, type Db } from '../../store/tables.js';
import { setStep } from '../../store/writes.js';
import { targetKey } from '../answer/words.js';
import type { Snapshot } from '../cluster/snapshot.js';
import type { WriteEvent } from '../sources/events.js';
import { loadTimeline } from './histories.js';
import { maskDistinctly } from './mask.js';
import { compareVersions } from './order.js';

/** A newer snapshot settles the writes that it includes, whose results stand. Every other write is placed again. */
export async function adoptSnapshot(db: Db, head: ClusterHead, snapshot: Snapshot): Promise<void> {
  const base = JSON.stringify(maskDistinctly(snapshot));
  const digest = sha256(base);
  if (digest === head.snapshot_digest) return;
  const earlier = head.snapshot_digest && ((await clusterDocument(db, head.name, 'base')) as Snapshot);
  const version = highestVersion(snapshot);
  const { writes } = await loadTimeline(db, head.name);
  const isNewer = earlier && compareVersions(version, highestVersion(earlier)) > 0;
  const firstAfter = writes.findIndex(({ resourceVersion = '' }) => compareVersions(resourceVersion, version) > 0);
  const included = isNewer ? writes.slice(0, firstAfter < 0 ? undefined : firstAfter) : [];
  await setStep(db, head.name, keysOf(writes.slice(included.length)), null);
  await settle(db, head, included, base);
  await updateCluster(db, head.name, { snapshot_digest: digest });
}

/** Folds every cluster's writes before a time into its base, and removes their results. Returns how many went. */
export async function pruneStore(store: Store, before: Date): Promise<number> {
  let removed = 0;
  for (const { name } of await listClusters(store.db)) {
    removed += await store.withCluster(name, (db, head) => pruneCluster(db, head, before.getTime()));
  }
  await deleteUnreferenced(store.db, before.getTime());
  return removed;
}

async function pruneCluster(db: Db, head: ClusterHead, before: number): Promise<number> {
  const timeline = await loadTimeline(db, head.name);
  const { writes } = timeline;
  const firstKept = writes.findIndex(({ at }) => Date.parse(at) >= before);
  const old = writes.slice(0, firstKept < 0 ? undefined : firstKept);
  if (old.length > 0) {
    timeline.rewindTo(old.length);
    const unknown = new Set(timeline.state.unknownObjects());
    const known = old.filter((write) => !leftUnknown(write, unknown));
    await settle(db, head, known, head.snapshot_digest && JSON.stringify(timeline.state.snapshot()));
  }
  await updateCluster(db, head.name, { pruned_before: Math.max(before, head.pruned_before) });
  return deleteBefore(db, head.name, before);
}

/** A base has no way to say that an object is unknown, so the write that made it so stays in the history. */
function leftUnknown(write: WriteEvent, unknown: ReadonlySet<string>): boolean {
  const lacksContent = write.outcome === 'unknown' || (write.outcome === 'applied' && write.bodies !== undefined);
  return lacksContent && (write.target.name === undefined ? unknown.size > 0 : unknown.has(targetKey(write.target)));
}

async function settle(db: Db, head: ClusterHead, writes: readonly WriteEvent[], base: string | null): Promise<void> {
  const baseAt = writes.reduce((latest, { completedAt }) => Math.max(latest, Date.parse(completedAt)), head.base_at);
  await setStep(db, head.name, keysOf(writes), SETTLED);
  await updateCluster(db, head.name, { base, base_at: baseAt, epoch: head.epoch + 1 });
}

function keysOf(writes: readonly WriteEvent[]): string[] {
  return writes.map(({ digest }) => digest);
}

function highestVersion({ objects }: Snapshot): string {
  const versions = objects.map(({ resourceVersion = '' }) => resourceVersion);
  return versions.reduce((highest, version) => (compareVersions(version, highest) > 0 ? version : highest), '');
}
