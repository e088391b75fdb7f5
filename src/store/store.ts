import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { BollardError, errorCode, errorMessage, isBollardError, toBollardError } from '../core/errors.js';
import { refuseNewerVersion } from '../core/format-version.js';
import { selectHead } from './clusters.js';
import { connectEmbedded } from './embedded.js';
import { STORE_FILE } from './locations.js';
import { migrate, STORE_VERSION } from './migrations.js';
import { connectPostgres, describeUrl, isPostgresUrl } from './postgres.js';
import type { ClusterHead, Db } from './tables.js';

const ADVISORY_LOCKS = { migration: 0x626f6c01, alerts: 0x626f6c02 } as const;

/** An open store. The queries are functions of a `Db`, in the files beside this one. */
export class Store {
  constructor(
    readonly db: Db,
    readonly kind: 'embedded' | 'postgres',
    /** Where it is, without credentials. */
    readonly label: string,
  ) {}

  transaction<Value>(work: (db: Db) => Promise<Value>): Promise<Value> {
    return this.db.transaction().execute(work);
  }

  /** Reads that all see the same moment. */
  consistentRead<Value>(work: (db: Db) => Promise<Value>): Promise<Value> {
    return this.db.transaction().setAccessMode('read only').setIsolationLevel('repeatable read').execute(work);
  }

  /** A transaction that has this cluster's history and results to itself. Intake is not held up by it on PostgreSQL. */
  withCluster<Value>(name: string, work: (db: Db, cluster: ClusterHead) => Promise<Value>): Promise<Value> {
    return this.transaction(async (db) => {
      const head = selectHead(db, name).$if(this.kind === 'postgres', (query) => query.forUpdate());
      const known = await head.executeTakeFirst();
      if (known) return work(db, known);
      await db
        .insertInto('clusters')
        .values({ name, epoch: 0, step: 0, base_at: 0, pruned_before: 0 })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      return work(db, await head.executeTakeFirstOrThrow());
    });
  }

  /** A transaction that one process at a time may be in. SQLite's write lock already sees to that. */
  withLock<Value>(name: keyof typeof ADVISORY_LOCKS, work: (db: Db) => Promise<Value>): Promise<Value> {
    return this.transaction(async (db) => {
      if (this.kind === 'postgres') await sql`select pg_advisory_xact_lock(${ADVISORY_LOCKS[name]})`.execute(db);
      return work(db);
    });
  }

  /**
   * Work that can be done again, and so need not wait for the disk at each commit: it is all on disk by the end.
   * A killed process still loses nothing, and a power cut only the last transactions.
   */
  async *syncingOnce<Item>(work: AsyncIterable<Item>): AsyncGenerator<Item> {
    if (this.kind === 'postgres') return yield* work;
    await sql`pragma synchronous = normal`.execute(this.db);
    await sql`pragma wal_autocheckpoint = 8192`.execute(this.db);
    yield* work;
    await sql`pragma synchronous = full`.execute(this.db);
    await sql`pragma wal_checkpoint`.execute(this.db);
  }

  close(): Promise<void> {
    return this.db.destroy();
  }
}

/** Opens a folder or a PostgreSQL URL and brings its schema up to date. With no location the store is temporary. */
export async function openStore(location?: string, { create = true } = {}): Promise<Store> {
  const isPostgres = location !== undefined && isPostgresUrl(location);
  const label = isPostgres ? describeUrl(location) : (location ?? 'the temporary store');
  if (!create && !isPostgres && !existsSync(join(label, STORE_FILE))) {
    throw new BollardError('there is no store here', { file: label, advice: 'Check the path given to --store.' });
  }
  let store: Store | undefined;
  try {
    store = isPostgres
      ? new Store(await connectPostgres(location), 'postgres', label)
      : new Store(await connectEmbedded(location), 'embedded', label);
    await prepare(store);
    return store;
  } catch (error) {
    await store?.close();
    throw storeError(error, label);
  }
}

/** Runs one piece of work on a store and closes it. A fault of the database is put in plain words. */
export async function usingStore<Value>(store: Store, work: (store: Store) => Promise<Value>): Promise<Value> {
  try {
    return await work(store);
  } catch (error) {
    throw storeError(error, store.label);
  } finally {
    await store.close();
  }
}

async function prepare(store: Store): Promise<void> {
  const version = await versionOf(store.db, store);
  if (store.kind === 'embedded') await sql`pragma journal_mode = wal`.execute(store.db);
  if (version < STORE_VERSION) await store.withLock('migration', async (db) => migrate(db, await versionOf(db, store)));
}

async function versionOf(db: Db, { kind, label }: Store): Promise<number> {
  const probe =
    kind === 'postgres'
      ? sql`select 1 from pg_tables where tablename = 'store_format' and schemaname = any(current_schemas(false))`
      : sql`select 1 from sqlite_master where name = 'store_format'`;
  if ((await probe.execute(db)).rows.length === 0) return 0;
  const { version } = await db.selectFrom('store_format').select('version').executeTakeFirstOrThrow();
  refuseNewerVersion(version, STORE_VERSION, { file: label });
  return version;
}

const FAULTS: [codes: RegExp, cause: string, advice: string][] = [
  [/^(?:SQLITE_FULL|53100)$/, 'the disk is full', 'Free some space, then run the command again.'],
  [/^SQLITE_(?:NOTADB|CORRUPT)/, 'the store is damaged, or is not a store', 'Restore it, or choose another folder.'],
  [/^SQLITE_(?:READONLY|CANTOPEN)/, 'the store cannot be written', 'Change its permissions, or choose another folder.'],
  [/^SQLITE_IOERR/, 'the disk refused a read or a write', 'Check its free space and limits, then try again.'],
  [/^SQLITE_BUSY/, 'another process is holding the store', 'Wait for it to finish, then try again.'],
  [
    /^(?:ECONN|ENOTFOUND|EAI_|ETIMEDOUT|57P0)/,
    'PostgreSQL cannot be reached',
    'Check the URL, and that it is running.',
  ],
  [/^(?:28...|3D000|42501)$/, 'PostgreSQL refused the connection', 'Check the user, its rights and the database.'],
];

export function storeError(error: unknown, label: string): BollardError {
  if (isBollardError(error)) return error;
  const [, cause, advice] = FAULTS.find(([codes]) => codes.test(errorCode(error) ?? '')) ?? [];
  if (!cause) return toBollardError(error, label);
  return new BollardError(`${cause} (${errorMessage(error) || errorCode(error)})`, {
    file: label,
    advice,
    cause: error,
  });
}
