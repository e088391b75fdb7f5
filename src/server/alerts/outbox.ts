// Decides which alerts there are. They wait in the store, so none is lost with a process.
import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { resultFrom } from '../../investigate/pipeline/queries.js';
import {
  addAlert,
  latestAlert,
  markAnnounced,
  unannouncedResults,
  updateAlert,
  wasAnnounced,
} from '../../store/alerts.js';
import { listClusters } from '../../store/clusters.js';
import type { ResultRow } from '../../store/results.js';
import type { Store } from '../../store/store.js';
import type { AlertRow, Db } from '../../store/tables.js';
import type { Config } from '../config.js';
import { signatureOf, type AlertMessage } from './message.js';
import type { Target } from './targets.js';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
// A target that is added later should not get the store's whole past.
const ANNOUNCED_WITHIN_MS = 24 * HOUR;

/** The writes that an alert is about, or for an alert about a cluster, what it says. */
export type AlertContent =
  { writes: Pick<ResultRow, 'cluster' | 'write_key'>[] } | Pick<AlertMessage, 'kind' | 'text' | 'clusters'>;

export class Outbox {
  private readonly startedAt = Date.now();
  private readonly lastRaised = new Map<string, string>();

  constructor(
    private readonly store: Store,
    private readonly config: Config,
    private readonly targets: readonly Target[],
  ) {}

  /** Raises an alert for each new suspicious or unresolved result, unless an earlier revision raised the same. */
  async announceResults(now = Date.now()): Promise<void> {
    for (let seen = Infinity; seen > 0; await setImmediate()) {
      seen = await this.store.withLock('alerts', async (db) => {
        const rows = await unannouncedResults(db, now - ANNOUNCED_WITHIN_MS);
        for (const row of rows) await this.announce(db, row, now);
        return rows.length;
      });
    }
  }

  /** One alert for each spell of silence. Time during which this service was down does not count. */
  async announceSilences(now = Date.now()): Promise<void> {
    for (const { name, last_heard_at: heardAt } of await listClusters(this.store.db)) {
      const cluster = Object.hasOwn(this.config.clusters, name) ? this.config.clusters[name] : undefined;
      const minutes = cluster && (cluster.silence_minutes ?? this.config.alerts.silence_minutes);
      if (!minutes || now - Math.max(this.startedAt, heardAt ? Date.parse(heardAt) : 0) < minutes * MINUTE) continue;
      const since = heardAt ? `nothing since ${heardAt}` : 'nothing yet';
      const text = `Cluster ${name} is silent: it has sent ${since}. Changes there are going unseen.`;
      await this.raiseOnce('silence', name, String(heardAt), text);
    }
  }

  /** At most one an hour for each cluster. */
  announceUnreadable(cluster: string, cause: string): Promise<void> {
    const text = `Cluster ${cluster} sent audit events that could not be read, so a change may be unseen: ${cause}`;
    return this.raiseOnce('unreadable', cluster, String(Math.floor(Date.now() / HOUR)), text);
  }

  private async raiseOnce(kind: AlertMessage['kind'], cluster: string, occasion: string, text: string): Promise<void> {
    const subject = `${kind} ${cluster}`;
    if (this.targets.length === 0 || this.lastRaised.get(subject) === occasion) return;
    const signature = `${subject} ${occasion}`;
    await this.store.withLock('alerts', async (db) => {
      for (const { id: target } of this.targets) {
        if (await latestAlert(db, target, signature)) continue;
        await addAlert(db, newAlert(target, signature, { kind, text, clusters: [cluster] }, Date.now(), 0));
      }
    });
    this.lastRaised.set(subject, occasion);
  }

  private async announce(db: Db, row: ResultRow, now: number): Promise<void> {
    const signature = signatureOf(resultFrom(row));
    const isNews = signature !== '' && !(row.revision > 1 && (await wasAnnounced(db, row, signature)));
    if (isNews) for (const { id } of this.targets) await this.joinOrOpen(db, id, signature, row, now);
    await markAnnounced(db, row, signature);
  }

  private async joinOrOpen(db: Db, target: string, signature: string, row: ResultRow, now: number): Promise<void> {
    const { wait_seconds, merge_minutes } = this.config.alerts;
    const write = { cluster: row.cluster, write_key: row.write_key };
    const latest = await latestAlert(db, target, signature);
    if (latest) {
      const { writes } = JSON.parse(latest.content) as Extract<AlertContent, { writes: unknown }>;
      // The same gain a second time on one cluster is news again.
      const isSameRollout =
        now - latest.opened_at < merge_minutes * MINUTE && !writes.some(({ cluster }) => cluster === row.cluster);
      if (latest.attempts === 0 || isSameRollout) {
        return updateAlert(db, latest.id, { content: JSON.stringify({ writes: [...writes, write] }) });
      }
    }
    await addAlert(db, newAlert(target, signature, { writes: [write] }, now, wait_seconds * 1000));
  }
}

function newAlert(target: string, signature: string, content: AlertContent, now: number, waitMs: number): AlertRow {
  const times = { opened_at: now, due_at: now + waitMs, closed_at: null };
  return { id: randomUUID(), target, signature, content: JSON.stringify(content), attempts: 0, ...times };
}
