import { setImmediate } from 'node:timers/promises';
import { Intake, type Delivery } from '../investigate/pipeline/intake.js';
import { recordHeartbeat } from '../store/clusters.js';
import type { Store } from '../store/store.js';
import type { Db } from '../store/tables.js';

const HEARTBEAT_INTERVAL_MS = 1000;
const GATHER_WRITES_MS = 150;

interface Group {
  deliveries: Delivery[];
  saved: Promise<void>;
}

/** Makes deliveries durable. Those that arrive while one transaction is being committed share the next. */
export class Receiver {
  private readonly intake: Intake;
  private readonly heardAt = new Map<string, number>();
  private readonly announcing = new Set<string>();
  private gathering: Group | undefined;
  private lastSave: Promise<unknown> = Promise.resolve();

  constructor(
    store: Store,
    private readonly onWrites: (cluster: string) => void,
  ) {
    this.intake = new Intake(store);
  }

  receive(deliveries: readonly Delivery[]): Promise<void> {
    this.gathering ??= this.nextGroup();
    this.gathering.deliveries.push(...deliveries);
    return this.gathering.saved;
  }

  private nextGroup(): Group {
    const deliveries: Delivery[] = [];
    const saved = this.lastSave.then(() => setImmediate()).then(() => this.save(deliveries));
    this.lastSave = saved.catch(() => undefined);
    return { deliveries, saved };
  }

  private async save(deliveries: readonly Delivery[]): Promise<void> {
    this.gathering = undefined;
    const added = await this.intake.save(deliveries, (db) => this.noteHeard(db, deliveries));
    const written = deliveries.filter(({ writes }) => added > 0 && writes.length > 0);
    for (const cluster of new Set(written.map(({ cluster }) => cluster))) this.announce(cluster);
  }

  /** Each turn of work costs three commits, so a busy cluster's writes are given a moment to gather. */
  private announce(cluster: string): void {
    if (this.announcing.has(cluster)) return;
    this.announcing.add(cluster);
    setTimeout(() => {
      this.announcing.delete(cluster);
      this.onWrites(cluster);
    }, GATHER_WRITES_MS).unref();
  }

  private async noteHeard(db: Db, deliveries: readonly Delivery[]): Promise<void> {
    const now = Date.now();
    for (const cluster of deliveries.map(({ cluster }) => cluster).sort()) {
      if (now - (this.heardAt.get(cluster) ?? 0) < HEARTBEAT_INTERVAL_MS) continue;
      this.heardAt.set(cluster, now);
      await recordHeartbeat(db, cluster, now);
    }
  }
}
