import { Hono } from 'hono';
import { bollardHome } from '../../core/home.js';
import { decideRun, listRuns, readRun } from '../../rails/runs/index.js';
import type { AppContext } from '../../server/context.js';
import { may } from '../../server/credentials.js';
import { refusal } from '../../server/refusal.js';
import { page } from '../page.js';
import { formOf } from '../session.js';
import { runAddress, RunList } from './run-list.js';
import { RunPage } from './run.js';

export function runRoutes({ env, credentials, log }: AppContext): Hono {
  const ledgers = { home: bollardHome(env) };
  return new Hono()
    .get('/', (request) =>
      page(
        request,
        { title: 'Agent runs' },
        <>
          <h1>Agent runs</h1>
          <RunList runs={listRuns(ledgers)} />
        </>,
      ),
    )
    .get('/:id', (request) =>
      page(request, { title: 'Agent run' }, <RunPage run={readRun(request.req.param('id'), ledgers)} />),
    )
    .post('/:id/decision', async (request) => {
      const { token, answer, item, why = '' } = await formOf(request);
      if (!may(credentials.identify(token?.trim()), 'decide'))
        throw refusal(403, "Nothing was decided: that is not the decider's token.");
      if (answer !== 'go' && answer !== 'no-go') throw refusal(400, 'Nothing was decided: answer go or no-go.');
      const { run } = decideRun(
        request.req.param('id'),
        { go: answer === 'go', why, by: 'console', item: Number(item) },
        ledgers,
      );
      log.info({ run: run.id, item, answer }, 'decided');
      return request.redirect(runAddress(run.id), 303);
    });
}
