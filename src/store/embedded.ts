import {
  CompiledQuery,
  Kysely,
  SqliteDialect,
  SqliteDriver,
  type DatabaseConnection,
  type Driver,
  type SqliteDatabase,
  type SqliteStatement,
  type TransactionSettings,
} from 'kysely';
import type { Db, Tables } from './tables.js';

const BUSY_TIMEOUT_MS = 30_000;
const CACHE_KIB = 4096;
const PAGE_BYTES = 8192;
const CACHED_STATEMENTS = 200;

// A deferred transaction that starts to write while another process does fails at once, whatever the time-out.
class WriteLockingDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection, settings?: TransactionSettings): Promise<void> {
    await connection.executeQuery(
      CompiledQuery.raw(settings?.accessMode === 'read only' ? 'begin' : 'begin immediate'),
    );
  }
}

export async function connectEmbedded(address: string): Promise<Db> {
  const { default: Database } = await import('libsql');
  const connection = new Database(address);
  connection.exec(
    `pragma busy_timeout = ${BUSY_TIMEOUT_MS}; pragma synchronous = full; pragma cache_size = -${CACHE_KIB}`,
  );
  // Results are several kilobytes each, and every page costs a system call. It applies to a new store only.
  connection.exec(`pragma page_size = ${PAGE_BYTES}`);
  const config = { database: withStatementCache(connection) };
  const dialect = new SqliteDialect(config);
  dialect.createDriver = (): Driver => new WriteLockingDriver(config);
  return new Kysely<Tables>({ dialect });
}

function withStatementCache(database: SqliteDatabase): SqliteDatabase {
  const statements = new Map<string, SqliteStatement>();
  const prepare = database.prepare.bind(database);
  database.prepare = (text) => {
    if (statements.size >= CACHED_STATEMENTS) statements.clear();
    const statement = statements.get(text) ?? prepare(text);
    statements.set(text, statement);
    return statement;
  };
  return database;
}
