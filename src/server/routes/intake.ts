// One route takes the API server's webhook, Pub/Sub push and Firehose delivery, and tells them apart by content.
import type { Context } from 'hono';
import { errorHeadline } from '../../core/errors.js';
import { MiB } from '../../core/limits.js';
import { splitByCluster } from '../../investigate/pipeline/intake.js';
import type { AuditBatch } from '../../investigate/sources/events.js';
import { readAuditBody } from '../../investigate/sources/read-logs.js';
import { maskSecrets } from '../../secrets/index.js';
import { columnText } from '../../store/rows.js';
import { Bodies } from '../bodies.js';
import type { ClusterConfig } from '../config.js';
import type { App, AppContext } from '../context.js';
import { bearerToken } from '../credentials.js';
import { MAX_BYTES_IN_FLIGHT } from '../limits.js';
import { faultOf } from '../log.js';
import { PubSubIdentity } from '../pubsub-identity.js';
import { refusal } from '../refusal.js';

const LOGGED_ERRORS = 5;

export function mountIntake(app: App, context: AppContext): void {
  const { config, status, receiver, metrics } = context;
  const bodies = new Bodies(Math.floor(config.max_body_mib * MiB), MAX_BYTES_IN_FLIGHT);
  const pubSub = new PubSubIdentity();

  app.post('/v1/clusters/:name/audit', async (request) => {
    const cluster = request.req.param('name');
    const { source, isCloud } = await authenticate(request, cluster, context, pubSub);
    if (status.stopping) throw refusal(503, 'The service is stopping. Send it again shortly.');
    if (status.backlog >= config.max_backlog) throw refusal(429, 'The workers are behind. Send it again shortly.');
    return bodies.read(request, async (body) => {
      if (body.length === 0) throw refusal(400, 'The body is empty.');
      const stopTimer = metrics.intakeSeconds.startTimer();
      const batch = await readAuditBody(body, 'the body', Math.floor(config.max_body_mib * MiB));
      const [firstError] = batch.errors;
      if (firstError) await reportUnreadable(cluster, batch, context);
      // A refusal would slow a cloud's whole stream, and a retry would be no easier to read.
      if (firstError && batch.events === 0 && !isCloud) throw refusal(400, errorHeadline(firstError));
      const heard = { cluster, writes: [], requests: [], memberships: [] };
      await receiver.receive([heard, ...splitByCluster(batch, (named) => historyName(cluster, source, named))]);
      stopTimer();
      metrics.events.inc({ cluster }, batch.events);
      metrics.writes.inc({ cluster }, batch.writes.length);
      const counts = { events: batch.events, writes: batch.writes.length, unreadable: batch.errors.length };
      return request.json({ ...counts, ...firehoseFields(request) });
    });
  });
}

/** Firehose takes an answer without these as a failure. */
export function firehoseFields(request: Context, errorMessage?: string): object {
  const requestId = request.req.header('x-amz-firehose-request-id');
  return requestId === undefined ? {} : { requestId, timestamp: Date.now(), errorMessage };
}

async function authenticate(
  request: Context,
  cluster: string,
  { config, credentials }: AppContext,
  pubSub: PubSubIdentity,
): Promise<ClusterConfig & { isCloud: boolean }> {
  const settings = Object.hasOwn(config.clusters, cluster) ? config.clusters[cluster] : undefined;
  const bearer = bearerToken(request);
  // Pub/Sub cannot set a header of our choosing, so its token goes in the URL.
  const cloudToken = request.req.header('x-amz-firehose-access-key') ?? request.req.query('token');
  const principal = credentials.identify(cloudToken ?? bearer);
  if (principal?.role === 'sender' && principal.cluster === cluster) {
    return { ...settings, isCloud: cloudToken !== undefined };
  }
  if (principal) throw refusal(403, "This token may not send this cluster's events.");
  if (bearer && settings?.pubsub && (await pubSub.accepts(bearer, settings.pubsub))) {
    return { ...settings, isCloud: true };
  }
  throw refusal(401, "Send this cluster's token as `Authorization: Bearer TOKEN`.");
}

/** Events that name another cluster than the configured one get a history of their own, under the sender's name. */
function historyName(cluster: string, source: string | undefined, named: string | undefined): string {
  const isOwn = source === undefined || named === undefined || named.toLowerCase() === source.toLowerCase();
  return isOwn ? cluster : columnText(`${cluster}:${maskSecrets(named)}`);
}

async function reportUnreadable(cluster: string, { errors }: AuditBatch, context: AppContext): Promise<void> {
  context.metrics.unreadable.inc({ cluster }, errors.length);
  const faults = errors.slice(0, LOGGED_ERRORS).map(faultOf);
  for (const fault of faults) context.log.error({ cluster, ...fault }, 'an event could not be read');
  await context.outbox.announceUnreadable(cluster, maskSecrets(faults[0]?.error ?? ''));
}
