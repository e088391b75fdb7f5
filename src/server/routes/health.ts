import { listClusters } from '../../store/clusters.js';
import type { App, ProcessContext } from '../context.js';
import { requireBearer } from '../credentials.js';
import { refusal } from '../refusal.js';

export function mountHealth(app: App, { store, status, credentials, metrics }: ProcessContext): void {
  app.get('/healthz', (request) => request.json({ status: 'ok' }));

  app.get('/readyz', async (request) => {
    if (status.stopping) throw refusal(503, 'The service is stopping.');
    await store.db.selectFrom('store_format').select('version').execute();
    return request.json({ status: 'ready' });
  });

  app.get('/metrics', requireBearer(credentials, 'read'), async (request) => {
    metrics.backlog.set(status.backlog);
    // The other metrics matter most when the store is down.
    for (const { name, last_heard_at } of await listClusters(store.db).catch(() => [])) {
      if (last_heard_at) metrics.lastHeard.set({ cluster: name }, Date.parse(last_heard_at) / 1000);
    }
    return request.body(await metrics.registry.metrics(), 200, { 'content-type': metrics.registry.contentType });
  });
}
