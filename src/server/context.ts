import type { OpenAPIHono } from '@hono/zod-openapi';
import type { Store } from '../store/store.js';
import type { Outbox } from './alerts/outbox.js';
import type { Config } from './config.js';
import type { Credentials } from './credentials.js';
import type { Logger } from './log.js';
import type { Metrics } from './metrics.js';
import type { Receiver } from './receiver.js';

export type App = OpenAPIHono;

/** What the routes of any process need. */
export interface ProcessContext {
  store: Store;
  config: Config;
  credentials: Credentials;
  log: Logger;
  metrics: Metrics;
  /** Kept up to date by the service. */
  status: { backlog: number; stopping: boolean };
}

/** What the API and the console need. */
export interface AppContext extends ProcessContext {
  env: NodeJS.ProcessEnv;
  receiver: Receiver;
  outbox: Outbox;
}
