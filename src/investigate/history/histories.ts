import { clusterDocument } from '../../store/clusters.js';
import { SETTLED, type ClusterHead, type Db } from '../../store/tables.js';
import { writesPlacedAfter } from '../../store/writes.js';
import type { Snapshot } from '../cluster/snapshot.js';
import type { WriteEvent } from '../sources/events.js';
import { Timeline } from './timeline.js';

const CACHED_CLUSTERS = 256;

interface Cached {
  timeline: Timeline;
  epoch: number;
  step: number;
}

/** Keeps the busiest clusters' timelines in memory, and brings one up to date with what other processes placed. */
export class Histories {
  private readonly cache = new Map<string, Cached>();

  /** Takes the timeline out of the cache, so that work which fails half-way leaves nothing wrong behind. */
  async take(db: Db, { name, epoch, step }: ClusterHead): Promise<Timeline> {
    const cached = this.cache.get(name);
    this.cache.delete(name);
    if (cached?.epoch !== epoch || cached.step > step) return loadTimeline(db, name);
    if (cached.step < step) cached.timeline.insert(await placedWrites(db, name, cached.step));
    return cached.timeline;
  }

  /** Call once the store is known to hold this step. */
  keep({ name, epoch, step }: ClusterHead, timeline: Timeline): void {
    this.cache.set(name, { timeline, epoch, step });
    const [leastRecent] = this.cache.keys();
    if (leastRecent !== undefined && this.cache.size > CACHED_CLUSTERS) this.cache.delete(leastRecent);
  }
}

export async function loadTimeline(db: Db, cluster: string): Promise<Timeline> {
  const timeline = new Timeline(((await clusterDocument(db, cluster, 'base')) ?? undefined) as Snapshot | undefined);
  timeline.insert(await placedWrites(db, cluster, SETTLED));
  return timeline;
}

async function placedWrites(db: Db, cluster: string, afterStep: number): Promise<WriteEvent[]> {
  return (await writesPlacedAfter(db, cluster, afterStep)).map(({ event }) => JSON.parse(event) as WriteEvent);
}
