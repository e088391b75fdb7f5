// A run's folder: ledger.jsonl is the record, and head.json says where it ends and what it adds up to.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { refuseNewerVersion } from '../../core/format-version.js';
import type { ChainLink } from '../../core/hash-chain.js';
import { sha256 } from '../../core/hash.js';
import { tryParseRecord } from '../../core/json.js';
import { readBytes } from '../../core/read-file.js';
import { isRecord } from '../../core/values.js';
import { LEDGER_VERSION, type LedgerEntry } from './entries.js';
import { MAX_HEAD_BYTES, MAX_LEDGER_BYTES } from './limits.js';
import { emptyState, type RunState } from './run-state.js';

export interface RunFiles {
  id: string;
  folder: string;
  ledger: string;
  head: string;
}

export interface Head {
  version: number;
  /** The length of the ledger when this was written. */
  bytes: number;
  last?: ChainLink;
  state: RunState;
}

/** A session's id as it stands, unless it would not do as a file name. */
export function runIdOf(session: string): string {
  return /^\w[\w-]{0,99}$/.test(session) ? session : sha256(session).slice(0, 32);
}

export function runFiles(home: string, id: string): RunFiles {
  const folder = join(home, 'runs', id);
  return { id, folder, ledger: join(folder, 'ledger.jsonl'), head: join(folder, 'head.json') };
}

export function runIds(home: string): string[] {
  const folder = join(home, 'runs');
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name);
}

export function emptyHead(id: string): Head {
  return { version: LEDGER_VERSION, bytes: 0, state: emptyState(id) };
}

/** Undefined when the file is absent or is not a head. */
export function readHead({ head: file }: RunFiles): Head | undefined {
  if (!existsSync(file)) return undefined;
  const head = tryParseRecord(readBytes(file, MAX_HEAD_BYTES).toString());
  refuseNewerVersion(head?.version, LEDGER_VERSION, { file });
  return typeof head?.bytes === 'number' && isRecord(head.state) ? (head as unknown as Head) : undefined;
}

/** Each finished line, as an entry or as undefined. What follows the last line break is a write that was cut off. */
export function parseEntries(bytes: Buffer, file: string): (LedgerEntry | undefined)[] {
  const lines = bytes.toString().split('\n').slice(0, -1);
  return lines.map((line) => {
    const entry = tryParseRecord(line);
    if (entry?.type === 'start') refuseNewerVersion(entry.version, LEDGER_VERSION, { file });
    const isLink = typeof entry?.sequence === 'number' && typeof entry.hash === 'string';
    return isLink ? (entry as unknown as LedgerEntry) : undefined;
  });
}

export function readEntries({ ledger }: RunFiles): (LedgerEntry | undefined)[] {
  return existsSync(ledger) ? parseEntries(readBytes(ledger, MAX_LEDGER_BYTES), ledger) : [];
}
