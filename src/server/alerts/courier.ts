// Delivers the outbox's alerts, at least once each.
import { resultFrom } from '../../investigate/pipeline/queries.js';
import type { ChangeResult } from '../../investigate/pipeline/result.js';
import { deleteAlert, dueAlerts, unmarkAnnounced, updateAlert } from '../../store/alerts.js';
import { currentResults } from '../../store/results.js';
import type { Store } from '../../store/store.js';
import type { AlertRow, Db } from '../../store/tables.js';
import { faultOf, type Logger } from '../log.js';
import type { Metrics } from '../metrics.js';
import { resultMessage, signatureOf, type AlertMessage } from './message.js';
import type { AlertContent } from './outbox.js';
import { DELIVERY_TIMEOUT_MS, type Target } from './targets.js';

const AT_ONCE = 10;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 5 * 60_000;

export interface CourierParts {
  store: Store;
  log: Logger;
  metrics: Metrics;
  publicUrl?: string;
}

interface Parcel {
  message: AlertMessage;
  attempts: number;
}

export async function deliverDue(target: Target, parts: CourierParts, now = Date.now()): Promise<void> {
  const parcels = await parts.store.withLock('alerts', async (db) => {
    const taken: Parcel[] = [];
    for (const alert of await dueAlerts(db, target.id, now, AT_ONCE)) {
      const message = await messageOf(db, alert, parts.publicUrl);
      const attempts = alert.attempts + 1;
      // Should this process die while sending, the alert falls due again.
      if (message) await updateAlert(db, alert.id, { attempts, due_at: now + 2 * DELIVERY_TIMEOUT_MS });
      else await deleteAlert(db, alert.id);
      if (message) taken.push({ message, attempts });
    }
    return taken;
  });
  await Promise.all(parcels.map((parcel) => deliver(target, parcel, parts)));
}

async function deliver(target: Target, { message, attempts }: Parcel, parts: CourierParts): Promise<void> {
  const { store, log, metrics } = parts;
  const about = { alert: message.id, kind: message.kind, target: target.id, attempts };
  try {
    await target.send(message);
  } catch (error) {
    metrics.alerts.inc({ outcome: 'failed' });
    log.warn({ ...about, ...faultOf(error) }, 'an alert was not delivered and will be tried again');
    const pause = Math.min(FIRST_RETRY_MS * 2 ** (attempts - 1), LONGEST_RETRY_MS);
    return updateAlert(store.db, message.id, { due_at: Date.now() + pause });
  }
  metrics.alerts.inc({ outcome: 'delivered' });
  log.info(about, 'alert delivered');
  await updateAlert(store.db, message.id, { closed_at: Date.now() });
}

/** Undefined when later revisions have overtaken every result that the alert was about. */
async function messageOf(db: Db, alert: AlertRow, publicUrl?: string): Promise<AlertMessage | undefined> {
  const content = JSON.parse(alert.content) as AlertContent;
  if (!('writes' in content)) return { version: 1, id: alert.id, ...content, results: [] };
  const results: ChangeResult[] = [];
  for (const write of content.writes) {
    const [result] = (await currentResults(db, write.cluster, [write.write_key])).map(resultFrom);
    if (result && signatureOf(result) === alert.signature) results.push(result);
    else await unmarkAnnounced(db, write, alert.signature);
  }
  return results.length > 0 ? resultMessage(alert.id, results, publicUrl) : undefined;
}
