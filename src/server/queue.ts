// A job only says that a cluster has work. The work, its order and its leases are in the store's own tables, so a job
// that is lost or repeated does no harm.
import { setTimeout } from 'node:timers/promises';
import type PgBoss from 'pg-boss';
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
const POLL_INTERVAL_MS = 250;

export async function openPostgresQueue(store: Store, url: string, onError: (error: unknown) => void): Promise<Queue> {
  const { default: Boss } = await import('pg-boss');
  const boss = new Boss({
    connectionString: url,
    application_name: 'bollard-queue',
    max: 3,
    schedule: false,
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
  return new PostgresQueue(boss);
}

// Not `boss.work`: it does not await a job's completion, so the process would end if the database went away just then.
class PostgresQueue implements Queue {
  private loops: Promise<void>[] = [];
  private stopping = false;

  constructor(private readonly boss: PgBoss) {}

  async wake(cluster: string): Promise<void> {
    await this.boss.send(QUEUE_NAME, { cluster }, { singletonKey: cluster, retryLimit: 0 });
  }

  work(concurrency: number, handle: (cluster: string) => Promise<void>): Promise<void> {
    this.loops = Array.from({ length: concurrency }, () => this.takeJobs(handle));
    return Promise.resolve();
  }

  async stop(): Promise<void> {
    this.stopping = true;
    await Promise.all(this.loops);
    await this.boss.stop();
  }

  /** A database that is away is not reported here: the sweep meets it too, and logs it once. */
  private async takeJobs(handle: (cluster: string) => Promise<void>): Promise<void> {
    while (!this.stopping) {
      const [job] = await this.boss.fetch<{ cluster: string }>(QUEUE_NAME).catch(() => []);
      if (!job) {
        await setTimeout(POLL_INTERVAL_MS);
        continue;
      }
      await handle(job.data.cluster);
      await this.boss.deleteJob(QUEUE_NAME, job.id).catch(() => undefined);
    }
  }
}
