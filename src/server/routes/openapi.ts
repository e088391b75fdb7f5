import { z, type RouteConfig } from '@hono/zod-openapi';
import { packageVersion } from '../../core/package.js';
import type { App, AppContext } from '../context.js';
import { requireBearer } from '../credentials.js';
import { answers, decisionBody, listQuery, revisionQuery, summaryQuery } from './schemas.js';

const TOKENS = {
  sender: "One cluster's token. Firehose sends it as X-Amz-Firehose-Access-Key, and Pub/Sub as ?token=.",
  reader: "The reader's token, or the decider's.",
  decider: "The decider's token.",
};

type Caller = keyof typeof TOKENS | 'anyone';
type Request = NonNullable<RouteConfig['request']>;

const json = (schema: z.ZodType): { 'application/json': { schema: z.ZodType } } => ({ 'application/json': { schema } });
const body = (schema: z.ZodType): Request['body'] => ({ required: true, content: json(schema) });
const [name, id] = [z.object({ name: z.string() }), z.object({ id: z.string() })];

function operation(route: string, caller: Caller, summary: string, answer: z.ZodType, request?: Request): RouteConfig {
  const [method, path] = route.split(' ') as ['get' | 'post', string];
  const content = answer instanceof z.ZodString ? { 'text/plain': { schema: answer } } : json(answer);
  const refused = 'Refused. After 429 or 503, send it again once Retry-After has passed.';
  return {
    method,
    path,
    summary,
    request,
    security: caller === 'anyone' ? [] : [{ [caller]: [] }],
    responses: {
      200: { description: 'Done.', content },
      default: { description: refused, content: json(answers.error) },
    },
  };
}

const OPERATIONS = [
  operation('get /healthz', 'anyone', 'Whether the process is alive', answers.health),
  operation('get /readyz', 'anyone', 'Whether it can reach its store and is not stopping', answers.health),
  operation('get /metrics', 'reader', 'Prometheus metrics', z.string()),
  operation(
    'post /v1/clusters/{name}/audit',
    'sender',
    'Store an EventList, a Pub/Sub push or a Firehose delivery; 200 once it is durable',
    answers.receipt,
    { params: name, body: body(answers.object) },
  ),
  operation('get /v1/clusters', 'reader', 'The clusters, and when each last sent', answers.clusters),
  operation('get /v1/investigations', 'reader', 'Current results, newest change first', answers.page, {
    query: listQuery,
  }),
  operation(
    'get /v1/investigations/{id}',
    'reader',
    'One investigation with its evidence, audit trail and revisions',
    answers.investigation,
    { params: id, query: revisionQuery },
  ),
  operation('get /v1/summary', 'reader', 'Counts by status, in all and over time', answers.summary, {
    query: summaryQuery,
  }),
  operation('get /v1/runs', 'reader', 'Agent runs on this machine', answers.runs),
  operation('get /v1/runs/{id}', 'reader', 'One run with its ledger', answers.object, { params: id }),
  operation('post /v1/runs/{id}/decision', 'decider', 'Give a go or a no-go', answers.object, {
    params: id,
    body: body(decisionBody),
  }),
  operation('get /v1/openapi.json', 'reader', 'This description', answers.object),
];

export function mountOpenApi(app: App, { credentials }: AppContext): void {
  for (const [caller, description] of Object.entries(TOKENS)) {
    app.openAPIRegistry.registerComponent('securitySchemes', caller, { type: 'http', scheme: 'bearer', description });
  }
  for (const route of OPERATIONS) app.openAPIRegistry.registerPath(route);
  app.get('/v1/openapi.json', requireBearer(credentials, 'read'), (request) =>
    request.json(app.getOpenAPI31Document({ openapi: '3.1.0', info: { title: 'Bollard', version: packageVersion() } })),
  );
}
