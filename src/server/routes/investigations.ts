import { findInvestigation, listResults } from '../../investigate/pipeline/queries.js';
import { listClusters } from '../../store/clusters.js';
import { countByStatus, timelineOf } from '../../store/results.js';
import type { App, AppContext } from '../context.js';
import { requireBearer } from '../credentials.js';
import { refusal } from '../refusal.js';
import { listQuery, parseRequest, revisionQuery, summaryQuery } from './schemas.js';

export function mountInvestigations(app: App, { store, credentials }: AppContext): void {
  const reader = requireBearer(credentials, 'read');

  app.get('/v1/investigations', reader, async (request) => {
    const { limit, cursor, ...filter } = parseRequest(listQuery, request.req.query());
    return request.json(await listResults(store, filter, { limit, cursor }));
  });

  app.get('/v1/investigations/:id', reader, async (request) => {
    const { revision } = parseRequest(revisionQuery, request.req.query());
    const investigation = await findInvestigation(store, request.req.param('id'), revision);
    if (!investigation) throw refusal(404, 'There is no such investigation or revision.');
    return request.json(investigation);
  });

  app.get('/v1/summary', reader, async (request) => {
    const { buckets, ...filter } = parseRequest(summaryQuery, request.req.query());
    const counts = await countByStatus(store.db, filter);
    return request.json({ counts, ...(await timelineOf(store.db, filter, buckets)) });
  });

  app.get('/v1/clusters', reader, async (request) => request.json({ items: await listClusters(store.db) }));
}
