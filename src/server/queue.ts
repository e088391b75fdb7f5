// A job only says that a cluster has work. The work, its order and its leases are in the store's own tables, so a job
// that is lost or repeated does no harm.
import type { Store } from '../store/store.js';

export interface Queue {
  wake(cluster: string): Promise<void>;
  /** Starts taking jobs. `handle` must not throw. */
  work(concurrency: number, handle: (cluster: string) => Promise<void>): Promise<void>;
  /** Waits for the jobs in hand. */
  stop(): Promise<void>;
}

/** For the embedded store, whose one process does all the work. */
export class LocalQueue implements Queue {
  private readonly waiting = new Set<string>();
  private readonly running = new Set<Promise<void>>();
  private concurrency = 0;
  private handle: ((cluster: string) => Promise<void>) | undefined;

  wake(cluster: string): Promise<void> {
    this.waiting.add(cluster);
    // Not at once: SQLite's calls never yield, so requests would wait for the whole backlog.
    setImmediate(() => this.dispatch());
    return Promise.resolve();
  }

  work(concurrency: number, handle: (cluster: string) => Promise<void>): Promise<void> {
    this.concurrency = concurrency;
    this.handle = handle;
    return Promise.resolve();
  }

  async stop(): Promise<void> {
    this.handle = undefined;
    await Promise.all(this.running);
  }

  private dispatch(): void {
    for (const cluster of this.waiting) {
      if (!this.handle || this.running.size >= this.concurrency) return;
      this.waiting.delete(cluster);
      const job = this.handle(cluster).finally(() => {
        this.running.delete(job);
        setImmediate(() => this.dispatch());
      });
      this.running.add(job);
    }
  }
}

const QUEUE_NAME = 'bollard-cluster';

export async function openPostgresQueue(store: Store, url: string, onError: (error: unknown) => void): Promise<Queue> {
  const { default: PgBoss } = await import('pg-boss');
  const boss = new PgBoss({
    connectionString: url,
    application_name: 'bollard-queue',
    max: 3,
    schedule: false,
    pollingIntervalSeconds: 0.5,
    maintenanceIntervalSeconds: 30,
    archiveCompletedAfterSeconds: 60,
    deleteAfterMinutes: 5,
  });
  boss.on('error', onError);
  await store.withLock('migration', async () => {
    await boss.start();
    // "short" keeps at most one waiting job for each cluster.
    await boss.createQueue(QUEUE_NAME, { name: QUEUE_NAME, policy: 'short', retryLimit: 0 });
  });
  const workerIds: string[] = [];
  return {
    async wake(cluster) {
      await boss.send(QUEUE_NAME, { cluster }, { singletonKey: cluster, retryLimit: 0 });
      for (const id of workerIds) boss.notifyWorker(id);
    },
    async work(concurrency, handle) {
      while (workerIds.length < concurrency) {
        const id: string = await boss.work<{ cluster: string }>(QUEUE_NAME, async (jobs) => {
          for (const { data } of jobs) await handle(data.cluster);
          // Otherwise it would rest for the polling interval while other clusters wait.
          boss.notifyWorker(id);
        });
        workerIds.push(id);
      }
    },
    stop: () => boss.stop({ timeout: 20_000 }),
  };
}
