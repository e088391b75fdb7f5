// Appends to a run's ledger. Only the head and what follows it are read, so a call costs the same at any length.
import {
  closeSync,
  existsSync,
  fstatSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  readSync,
  renameSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { attempt, BollardError, toBollardError } from '../../core/errors.js';
import { chainEntry } from '../../core/hash-chain.js';
import { tooLarge } from '../../core/limits.js';
import { tryClaim } from './claim.js';
import type { LedgerEntry, LedgerEvent } from './entries.js';
import { emptyHead, parseEntries, readHead, type Head, type RunFiles } from './files.js';
import { CLAIM_WAIT_MS, MAX_LEDGER_BYTES } from './limits.js';
import { applyEntry, type RunState } from './run-state.js';

const NEWLINE = 0x0a;

export interface LedgerWriter {
  /** Includes what has been recorded so far in this change. */
  readonly state: RunState;
  readonly record: (event: LedgerEvent) => LedgerEntry;
}

/** Runs `change` as the run's only writer, and stores what it records. If it throws, nothing is stored. */
export function changeRun<Result>(files: RunFiles, change: (writer: LedgerWriter) => Result): Result {
  try {
    if (!existsSync(files.folder)) mkdirSync(files.folder, { recursive: true, mode: 0o700 });
    const giveUpAt = Date.now() + CLAIM_WAIT_MS;
    while (Date.now() < giveUpAt) {
      const version = versionOf(readHead(files));
      const claim = tryClaim(files.folder, version);
      if (!claim) {
        pause();
        continue;
      }
      let moved = false;
      try {
        const head = readHead(files);
        if (versionOf(head) !== version) continue;
        const written = write(files, head, change);
        moved = versionOf(written.head) !== version;
        return written.result;
      } finally {
        claim.release(moved);
      }
    }
  } catch (error) {
    throw toBollardError(error, files.folder);
  }
  throw new BollardError('another process kept the ledger busy', { file: files.ledger, advice: 'Try again.' });
}

function versionOf(head: Head | undefined): number {
  return head?.last?.sequence ?? 0;
}

function pause(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1 + Math.random() * 4);
}

function write<Result>(
  files: RunFiles,
  stored: Head | undefined,
  change: (writer: LedgerWriter) => Result,
): { head: Head; result: Result } {
  const descriptor = openSync(files.ledger, 'a+', 0o600);
  try {
    const head = stored ?? emptyHead(files.id);
    const size = fstatSync(descriptor).size;
    // A new run's head comes first, so that entries without a head are always damage and never a kill.
    if (!stored && size === 0) writeHead(files, head);
    const found = size === head.bytes ? undefined : catchUp(descriptor, files, head, size);
    const damage = !stored && size > 0 ? 'the head of the ledger was missing or unreadable' : found;

    let text = damage !== undefined && !endsInNewline(descriptor, head.bytes) ? '\n' : '';
    const record = (event: LedgerEvent): LedgerEntry => {
      const entry = chainEntry({ at: timestamp(), ...event }, head.last);
      advance(head, entry);
      text += `${JSON.stringify(entry)}\n`;
      return entry;
    };
    if (damage !== undefined) record({ type: 'damage', problem: damage });
    const result = change({ state: head.state, record });
    store(descriptor, files, head, text);
    return { head, result };
  } finally {
    closeSync(descriptor);
  }
}

/** Takes in what a killed writer left past the head. Returns what is wrong, if a kill does not explain it. */
function catchUp(descriptor: number, files: RunFiles, head: Head, size: number): string | undefined {
  const start = head.bytes;
  head.bytes = size;
  if (size < start) return 'the ledger was shorter than its last writer left it';
  if (size - start > MAX_LEDGER_BYTES) throw tooLarge(files.ledger, MAX_LEDGER_BYTES);
  const tail = Buffer.alloc(size - start);
  readSync(descriptor, tail, 0, tail.length, start);
  for (const entry of parseEntries(tail, files.ledger)) {
    const { hash, ...content } = entry ?? {};
    if (!entry || chainEntry(content, head.last).hash !== hash) return 'the ledger had been changed by something else';
    advance(head, entry);
  }
  head.bytes = start + tail.lastIndexOf(NEWLINE) + 1;
  ftruncateSync(descriptor, head.bytes);
  return undefined;
}

/** As `toISOString`, which first loads the local time zone, and so takes longer than hashing the entry. */
function timestamp(now = new Date()): string {
  const padded = (part: number, width = 2): string => String(part).padStart(width, '0');
  const day = [now.getUTCFullYear(), padded(now.getUTCMonth() + 1), padded(now.getUTCDate())].join('-');
  const time = [now.getUTCHours(), now.getUTCMinutes(), now.getUTCSeconds()].map((part) => padded(part)).join(':');
  return `${day}T${time}.${padded(now.getUTCMilliseconds(), 3)}Z`;
}

function advance(head: Head, entry: LedgerEntry): void {
  head.last = { sequence: entry.sequence, hash: entry.hash };
  applyEntry(head.state, entry);
}

function endsInNewline(descriptor: number, size: number): boolean {
  const last = Buffer.alloc(1, NEWLINE);
  if (size > 0) readSync(descriptor, last, 0, 1, size - 1);
  return last[0] === NEWLINE;
}

/** Entries without their head would be taken in by the next writer, after the caller was told that they failed. */
function store(descriptor: number, files: RunFiles, head: Head, text: string): void {
  try {
    writeFileSync(descriptor, text);
    writeHead(files, { ...head, bytes: head.bytes + Buffer.byteLength(text) });
  } catch (error) {
    ftruncateSync(descriptor, head.bytes);
    throw error;
  }
}

// Not writeFileAtomic: its flush to the disk would cost more than all the rest of a hook call.
function writeHead({ head: file }: RunFiles, head: Head): void {
  const draft = `${file}.draft`;
  try {
    writeFileSync(draft, JSON.stringify(head), { mode: 0o600 });
    renameSync(draft, file);
  } catch (error) {
    attempt(() => unlinkSync(draft));
    throw error;
  }
}
