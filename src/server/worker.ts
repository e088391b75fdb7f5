import type { Historian } from '../investigate/pipeline/historian.js';
import type { Investigator } from '../investigate/pipeline/investigator.js';
import { clustersWithWork } from '../store/clusters.js';
import type { Store } from '../store/store.js';
import { faultOf, type Logger } from './log.js';
import type { Metrics } from './metrics.js';
import type { Queue } from './queue.js';
import { repeat, type Stop } from './repeat.js';

const CONCURRENT_JOBS = 3;
const SWEEP_INTERVAL_MS = 2000;

export interface WorkerParts {
  store: Store;
  queue: Queue;
  historian: Historian;
  investigator: Investigator;
  log: Logger;
  metrics: Metrics;
}

/** Takes jobs until the queue stops. The sweep finds work whose job was lost, and leases that have run out. */
export async function startWorking(parts: WorkerParts): Promise<Stop> {
  const { store, queue, log } = parts;
  await queue.work(CONCURRENT_JOBS, (cluster) =>
    workOn(cluster, parts).catch((error) => log.error({ cluster, ...faultOf(error) }, 'work will be tried again')),
  );
  return repeat('sweep', SWEEP_INTERVAL_MS, log, async () => {
    for (const cluster of await clustersWithWork(store.db, Date.now())) await queue.wake(cluster);
  });
}

/** One turn, so that a busy cluster cannot starve the rest. */
async function workOn(cluster: string, { queue, historian, investigator, log, metrics }: WorkerParts): Promise<void> {
  const placement = await historian.advance(cluster);
  if (placement?.tooOld) log.warn({ cluster, count: placement.tooOld }, 'writes older than the pruning were dropped');
  const claims = await investigator.claim(cluster);
  if (claims.length === investigator.batchSize || placement?.more) await queue.wake(cluster);
  if (claims.length === 0) return;
  for (const { claim, status } of await investigator.investigate(cluster, claims)) {
    metrics.results.inc({ cluster, status });
    const level = status === 'likely_benign' ? 'debug' : 'info';
    log[level]({ cluster, investigation_id: claim.id, revision: claim.revision, status }, 'investigated');
  }
}
