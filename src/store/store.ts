import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { BollardError } from '../core/errors.js';
import { refuseNewerVersion } from '../core/format-version.js';
import { selectHead } from './clusters.js';
import { storeFileIn, type StoreFile } from './embedded-file.js';
import { connectEmbedded } from './embedded.js';
import { storeError } from './faults.js';
import { STORE_FILE } from './locations.js';
import { migrate, STORE_VERSION } from './migrations.js';
import { connectPostgres, describeUrl, isPostgresUrl } from './postgres.js';
import type { ClusterHead, Db } from './tables.js';

const ADVISORY_LOCKS = { migration: 0x626f6c01, alerts: 0x626f6c02 } as const;
/** A checkpoint waits for the disk too. This lets the log reach 64 MiB. */
const PAGES_PER_CHECKPOINT = 8192;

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
  async *syncingOnce<Item>(work: AsyncIterable<Item, void>): AsyncGenerator<Item, void> {
    if (this.kind === 'postgres') return yield* work;
    await sql`pragma synchronous = normal`.execute(this.db);
    await sql`pragma wal_autocheckpoint = ${sql.lit(PAGES_PER_CHECKPOINT)}`.execute(this.db);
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
  let file: StoreFile | undefined;
  try {
    if (isPostgres) store = new Store(await connectPostgres(location), 'postgres', label);
    else {
      file = storeFileIn(location);
      store = new Store(await connectEmbedded(file.address), 'embedded', label);
    }
    await prepare(store, file);
    return store;
  } catch (error) {
    await store?.close();
    file?.discardIfEmpty();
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

async function prepare(store: Store, file: StoreFile | undefined): Promise<void> {
  const version = await versionOf(store.db, store);
  if (file && !file.readOnly) await sql`pragma journal_mode = wal`.execute(store.db);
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
