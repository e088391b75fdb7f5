import { Kysely, PostgresDialect } from 'kysely';
import type { Db, Tables } from './tables.js';

const POOL_SIZE = 8;
const CONNECT_TIMEOUT_MS = 5_000;
// A host that vanishes in mid-transaction must not hold a cluster's lock for ever.
const IDLE_TRANSACTION_MS = 120_000;

export function isPostgresUrl(location: string): boolean {
  return /^postgres(?:ql)?:\/\//i.test(location);
}

/** The URL without its credentials or parameters, for messages. */
export function describeUrl(url: string): string {
  const address = url.slice(url.indexOf('//') + 2);
  // Either the password holds a `?` or a parameter holds an `@`, and the wrong guess would show a secret.
  if (address.includes('?') && address.indexOf('?') < address.lastIndexOf('@')) return 'postgres://…';
  return `postgres://${address.slice(address.lastIndexOf('@') + 1).split('?')[0]}`;
}

export async function connectPostgres(url: string): Promise<Db> {
  const { default: pg } = await import('pg');
  const pool = new pg.Pool({
    connectionString: url,
    application_name: 'bollard',
    max: POOL_SIZE,
    keepAlive: true,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    idle_in_transaction_session_timeout: IDLE_TRANSACTION_MS,
  });
  // A lost connection fails the query that next uses it. Unheard, the event would end the process.
  const ignore = (): void => undefined;
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
  return new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
}
