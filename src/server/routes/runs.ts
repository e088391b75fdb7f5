import { bollardHome } from '../../core/home.js';
import { decideRun, listRuns, readRun } from '../../rails/runs/index.js';
import type { App, AppContext } from '../context.js';
import { requireBearer } from '../credentials.js';
import { decisionBody, parseRequest } from './schemas.js';

export function mountRuns(app: App, { credentials, env, log }: AppContext): void {
  const where = { home: bollardHome(env) };
  const reader = requireBearer(credentials, 'read');

  app.get('/v1/runs', reader, (request) => request.json({ items: listRuns(where) }));

  app.get('/v1/runs/:id', reader, (request) => request.json<object>(readRun(request.req.param('id'), where)));

  app.post('/v1/runs/:id/decision', requireBearer(credentials, 'decide'), async (request) => {
    const { decision, why, item } = parseRequest(decisionBody, await request.req.json().catch(() => null));
    const run = request.req.param('id');
    const decided = decideRun(run, { go: decision === 'go', why, item, by: "the decider's token" }, where);
    log.info({ run, decision }, 'decided');
    return request.json(decided);
  });
}
