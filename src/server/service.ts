// Puts the parts together, for `serve` and for `worker`.
import { pruneStore } from '../investigate/history/rebase.js';
import type { Planner } from '../investigate/loop/index.js';
import { Historian } from '../investigate/pipeline/historian.js';
import { Investigator } from '../investigate/pipeline/investigator.js';
import { countBacklog } from '../store/clusters.js';
import { serviceStore } from '../store/locations.js';
import { openStore } from '../store/store.js';
import { deliverDue } from './alerts/courier.js';
import { Outbox } from './alerts/outbox.js';
import { targetsOf, type Target } from './alerts/targets.js';
import { createApp, createWorkerApp } from './app.js';
import { setUpClusters } from './clusters.js';
import type { Config } from './config.js';
import type { AppContext, ProcessContext } from './context.js';
import { Credentials } from './credentials.js';
import { listen } from './listen.js';
import { createLog, faultOf, type Logger } from './log.js';
import { Metrics } from './metrics.js';
import { LocalQueue, openPostgresQueue } from './queue.js';
import { Receiver } from './receiver.js';
import { repeat, type Stop } from './repeat.js';
import { loadCredentials } from './tokens.js';
import { startWorking, type WorkerParts } from './worker.js';

const SECOND = 1000;
const HOUR = 3600 * SECOND;

export interface ServiceOptions {
  config: Config;
  planner?: Planner;
  env?: NodeJS.ProcessEnv;
  log?: Logger;
}

export interface Running {
  /** Absent for a worker that does not listen. */
  url?: string;
  /** Finishes the requests and investigations in hand, and closes the store. */
  stop: Stop;
}

type Parts = WorkerParts & Omit<ProcessContext, 'credentials'> & { onStop: (stop: Stop) => void };

/** With `work: false` it leaves investigating to workers. */
export function startService(options: ServiceOptions & { work?: boolean }): Promise<Running> {
  const { config, planner, env = process.env, work = true } = options;
  return start(options, async (parts) => {
    const { store, queue, historian, log, onStop } = parts;
    const targets = targetsOf(config, env);
    onStop(await setUpClusters(config, planner?.provenance ?? null, historian, log));
    // The sweep finds the work of a job that could not be sent.
    const wake = (cluster: string): void => void queue.wake(cluster).catch(() => undefined);
    const context: AppContext = {
      ...parts,
      env,
      credentials: loadCredentials(config.clusters, env, log),
      receiver: new Receiver(store, wake),
      outbox: new Outbox(store, config, targets),
    };
    if (work) onStop(await startWorking(parts));
    for (const stop of startChores(context, targets)) onStop(stop);
    const { url, stop } = await listen(createApp(context), config);
    onStop(stop);
    if (!config.tls && !isLoopback(config.host))
      log.warn('tokens cross the network unencrypted unless a proxy adds TLS');
    log.info({ url, store: store.label, clusters: Object.keys(config.clusters) }, 'listening');
    return url;
  });
}

/** With `listens` it serves health, and metrics to whoever has BOLLARD_READER_TOKEN. */
export function startWorker(options: ServiceOptions & { listens: boolean }): Promise<Running> {
  const { BOLLARD_READER_TOKEN: token } = options.env ?? process.env;
  return start(options, async (parts) => {
    parts.onStop(await startWorking(parts));
    const credentials = new Credentials(token ? [[token, { role: 'reader' }]] : []);
    const server = options.listens ? await listen(createWorkerApp({ ...parts, credentials }), parts.config) : undefined;
    if (server) parts.onStop(server.stop);
    parts.log.info({ url: server?.url, store: parts.store.label }, 'working');
    return server?.url;
  });
}

/** Opens what every process needs. Parts stop in the reverse of the order in which they started, also on a fault. */
async function start(options: ServiceOptions, run: (parts: Parts) => Promise<string | undefined>): Promise<Running> {
  const { config, planner, env = process.env, log = createLog() } = options;
  const stops: Stop[] = [];
  const onStop = (stop: Stop): void => void stops.unshift(stop);
  const status = { backlog: 0, stopping: false };
  const stop = async (): Promise<void> => {
    status.stopping = true;
    for (const stopPart of stops.splice(0)) await stopPart();
  };
  try {
    const location = config.store ?? serviceStore(env);
    const store = await openStore(location);
    onStop(() => store.close());
    const onError = (error: unknown): void => log.error(faultOf(error), 'the job queue had a fault');
    const queue = store.kind === 'postgres' ? await openPostgresQueue(store, location, onError) : new LocalQueue();
    onStop(() => queue.stop());
    onStop(repeat('backlog', SECOND, log, async () => void (status.backlog = await countBacklog(store.db))));
    const historian = new Historian(store);
    const investigator = new Investigator(store, { planner, leaseSeconds: config.lease_seconds });
    const metrics = new Metrics();
    return { url: await run({ store, queue, historian, investigator, log, metrics, config, status, onStop }), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

function* startChores(context: AppContext, targets: readonly Target[]): Generator<Stop> {
  const { store, config, outbox, log, metrics } = context;
  const { retention_days: days, public_url: publicUrl } = config;
  if (days !== undefined) {
    yield repeat('pruning', 6 * HOUR, log, async () => {
      log.info({ revisions: await pruneStore(store, new Date(Date.now() - days * 24 * HOUR)) }, 'pruned');
    });
  }
  if (targets.length === 0) return;
  yield repeat('result alerts', SECOND / 2, log, () => outbox.announceResults());
  yield repeat('silence alerts', 2 * SECOND, log, () => outbox.announceSilences());
  for (const target of targets) {
    yield repeat('alert delivery', SECOND / 2, log, () => deliverDue(target, { store, log, metrics, publicUrl }));
  }
}

function isLoopback(host: string): boolean {
  return host === 'localhost' || host === '::1' || host.startsWith('127.');
}
