import { OpenAPIHono } from '@hono/zod-openapi';
import type { Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { routePath } from 'hono/route';
import { mountConsole } from '../console/mount.js';
import { isBollardError } from '../core/errors.js';
import { formatBytes } from '../core/limits.js';
import { maskSecrets } from '../secrets/index.js';
import type { App, AppContext, ProcessContext } from './context.js';
import { checkHostAndOrigin, securityHeaders } from './guards.js';
import { MAX_FORM_BYTES } from './limits.js';
import { faultOf } from './log.js';
import { refusal } from './refusal.js';
import { mountHealth } from './routes/health.js';
import { firehoseFields, mountIntake } from './routes/intake.js';
import { mountInvestigations } from './routes/investigations.js';
import { mountOpenApi } from './routes/openapi.js';
import { mountRuns } from './routes/runs.js';

const RETRY_AFTER_SECONDS = '5';

/** Everything that `serve` answers. */
export function createApp(context: AppContext): App {
  const app = createWorkerApp(context);
  // Intake has its own, larger limit.
  mountIntake(app, context);
  app.use(bodyLimit({ maxSize: MAX_FORM_BYTES, onError: refuseLargeForm }));
  mountInvestigations(app, context);
  mountRuns(app, context);
  mountOpenApi(app, context);
  mountConsole(app, context);
  return app;
}

/** Health and metrics, behind the guards that every route has. */
export function createWorkerApp(context: ProcessContext): App {
  const app = new OpenAPIHono();
  app.use(async (request, next) => {
    await next();
    context.metrics.requests.inc({ route: routePath(request), status: request.res.status });
  });
  app.use(securityHeaders, checkHostAndOrigin(context.config));
  app.notFound((request) => request.json({ error: 'There is nothing at this address.' }, 404));
  app.onError((error, request) => answerError(error, request, context));
  mountHealth(app, context);
  return app;
}

function refuseLargeForm(): never {
  throw refusal(413, `A body may hold ${formatBytes(MAX_FORM_BYTES)}.`);
}

function answerError(error: Error, request: Context, { log }: ProcessContext): Response {
  const { status, message } = asRefusal(error);
  // Only the path: a query may hold a token.
  const about = { method: request.req.method, path: request.req.path, status, ...faultOf(error) };
  log[status >= 500 ? 'error' : 'warn'](about, 'request refused');
  if (status === 401) request.header('www-authenticate', 'Bearer');
  if (status === 429 || status === 503) request.header('retry-after', RETRY_AFTER_SECONDS);
  const text = maskSecrets(message);
  return request.json({ error: text, ...firehoseFields(request, text) }, status);
}

function asRefusal(error: Error): HTTPException {
  if (error instanceof HTTPException) return error;
  if (isBollardError(error)) return refusal(400, [error.message, error.details.advice].filter(Boolean).join('. '));
  return refusal(503, 'The request could not be carried out. Send it again shortly; the log has the cause.');
}
