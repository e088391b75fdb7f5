// An export is JSON lines: a header, a line for each row, and a trailer that counts and hashes the rows.
import { createHash } from 'node:crypto';
import { BollardError } from '../core/errors.js';
import { refuseNewerVersion } from '../core/format-version.js';
import { parseJson } from '../core/json.js';
import { pauseNowAndThen } from '../core/signals.js';
import { isRecord } from '../core/values.js';
import { STORE_VERSION } from './migrations.js';
import { PRIMARY_KEYS, scanTable, type TableName } from './scan.js';
import type { Store } from './store.js';
import type { Db } from './tables.js';

const FORMAT = 'bollard-store-export';
const TABLES = Object.keys(PRIMARY_KEYS) as TableName[];
const ROWS_PER_INSERT = 100;
const NOTHING_IMPORTED = 'Nothing was imported. Make the file again with `bollard store export`.';

/** Returns the number of rows. */
export function exportStore(store: Store, write: (text: string) => Promise<void>): Promise<number> {
  return store.consistentRead(async (db) => {
    const hash = createHash('sha256');
    let count = 0;
    await write(`${JSON.stringify({ format: FORMAT, version: STORE_VERSION })}\n`);
    for (const table of TABLES) {
      for await (const rows of scanTable(db, table)) {
        await pauseNowAndThen();
        const lines = rows.map((row) => JSON.stringify({ table, row }));
        for (const line of lines) hash.update(line);
        count += lines.length;
        await write(`${lines.join('\n')}\n`);
      }
    }
    await write(`${JSON.stringify({ rows: count, sha256: hash.digest('hex') })}\n`);
    return count;
  });
}

/** Fills an empty store with all of an export or none of it, and returns the number of rows. */
export function importStore(store: Store, lines: AsyncIterable<string>, file: string): Promise<number> {
  return store.transaction(async (db) => {
    if (await db.selectFrom('clusters').select('name').limit(1).executeTakeFirst()) {
      throw new BollardError('the store is not empty', { file: store.label, advice: 'Import into a new store.' });
    }
    let count = 0;
    let batch: ExportedRow[] = [];
    for await (const next of readRows(lines, file)) {
      if (batch.length === ROWS_PER_INSERT || batch[0]?.table !== next.table) {
        await insert(db, batch, file);
        batch = [];
      }
      batch.push(next);
      count++;
    }
    await insert(db, batch, file);
    return count;
  });
}

interface ExportedRow {
  table: TableName;
  row: Record<string, unknown>;
  line: number;
}

async function insert(db: Db, batch: readonly ExportedRow[], file: string): Promise<void> {
  const [first] = batch;
  if (!first) return;
  const rows = batch.map(({ row }) => row as never);
  try {
    await db.insertInto(first.table).values(rows).execute();
  } catch (cause) {
    const details = { file, line: first.line, advice: NOTHING_IMPORTED, cause };
    throw new BollardError(`the store refused these rows: ${(cause as Error).message}`, details);
  }
}

async function* readRows(lines: AsyncIterable<string>, file: string): AsyncGenerator<ExportedRow> {
  const hash = createHash('sha256');
  let [line, started, ended] = [0, false, false];
  const fault = (cause: string): BollardError => new BollardError(cause, { file, line, advice: NOTHING_IMPORTED });
  for await (const untrimmed of lines) {
    line++;
    const text = untrimmed.trim();
    if (text === '') continue;
    const value = parseLine(text);
    if (!started) {
      if (value.format !== FORMAT || typeof value.version !== 'number') throw fault('this is not an export of a store');
      refuseNewerVersion(value.version, STORE_VERSION, { file });
      started = true;
    } else if (ended) {
      throw fault('there is more after the end of the export');
    } else if ('sha256' in value) {
      if (value.sha256 !== hash.digest('hex')) throw fault('the rows do not match the hash at the end of the export');
      ended = true;
    } else {
      const table = TABLES.find((name) => name === value.table);
      if (!table || !isRow(value.row)) throw fault('this line is not a row of an export');
      hash.update(text);
      yield { table, row: value.row, line };
    }
  }
  if (!ended) throw fault(started ? 'the export is cut off' : 'the file is empty');
}

function parseLine(text: string): Record<string, unknown> {
  try {
    const value: unknown = parseJson(text);
    return isRecord(value) ? value : {};
  } catch {
    return {};
  }
}

// libsql ends the process when it is given any other kind of value.
function isRow(row: unknown): row is Record<string, unknown> {
  const isCell = (cell: unknown): boolean => cell === null || typeof cell === 'string' || typeof cell === 'number';
  return isRecord(row) && Object.values(row).every(isCell);
}
