// A large file with a record on each line is parsed ahead, in segments, on threads. The file's own parser reads
// whatever the threads leave or decline, so results and errors are those of one thread.
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { open, type FileHandle } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { MiB } from '../../core/limits.js';
import { packagePath } from '../../core/package.js';
import { emptyBatch, type AuditBatch } from './events.js';
import { LogParser } from './log-parser.js';
import type { ParsedLines, Segment } from './segment.worker.js';

// Below this, threads spend longer warming up than they save.
const MIN_FILE_BYTES = 64 * MiB;
const SEGMENT_BYTES = 2 * MiB;
// A third would add more to the memory than to the speed.
const THREADS = 2;
const SEGMENTS_AHEAD = 4 * THREADS;
const WORKER_HEAP = { maxYoungGenerationSizeMb: 6 };
/** Neither gzip, UTF-16, an array nor indented JSON starts so. */
const RECORD_START = '{"';

export function isWorthThreads(file: string): boolean {
  if (statSync(file).size < MIN_FILE_BYTES || availableParallelism() < THREADS) return false;
  const head = Buffer.alloc(RECORD_START.length);
  const descriptor = openSync(file, 'r');
  try {
    readSync(descriptor, head);
  } finally {
    closeSync(descriptor);
  }
  return head.toString() === RECORD_START;
}

export async function* readOnThreads(file: string, segmentBytes = SEGMENT_BYTES): AsyncGenerator<AuditBatch, void> {
  const parser = new LogParser(file);
  const handle = await open(file);
  try {
    let position = 0;
    for await (const { from, to, count, batch } of parseAhead(handle, segmentBytes)) {
      yield* parseRange(parser, handle, position, from);
      position = from;
      if (parser.gaveUp) break;
      if (parser.isBetweenRecords) {
        parser.skipLines(count);
        position = to;
        yield batch;
      } else {
        // The lines will be read again, but their thread will not report these callers again.
        yield { ...emptyBatch(), memberships: batch.memberships };
      }
    }
    yield* parseRange(parser, handle, position, Infinity);
    yield parser.end();
  } finally {
    await handle.close();
  }
}

async function* parseRange(
  parser: LogParser,
  handle: FileHandle,
  from: number,
  to: number,
): AsyncGenerator<AuditBatch> {
  const buffer = Buffer.allocUnsafe(Math.min(to - from, MiB));
  for (let position = from; position < to && !parser.gaveUp;) {
    const { bytesRead } = await handle.read(buffer, 0, Math.min(to - position, buffer.length), position);
    if (bytesRead === 0) return;
    position += bytesRead;
    yield parser.push(buffer.subarray(0, bytesRead));
  }
}

/** What the threads made of the file, in order. It ends early when they decline many segments in a row. */
async function* parseAhead(handle: FileHandle, length: number): AsyncGenerator<ParsedLines> {
  const { size } = await handle.stat();
  const { Tinypool } = await import('tinypool');
  const pool = new Tinypool({
    filename: packagePath('dist', 'segment.worker.cjs'),
    minThreads: THREADS,
    maxThreads: THREADS,
    concurrentTasksPerWorker: SEGMENTS_AHEAD / THREADS,
    resourceLimits: WORKER_HEAP,
  });
  // A thread that fails has declined: the file's own parser then meets the same fault, and reports it.
  const parse = (segment: Segment): Promise<ParsedLines | undefined> => pool.run(segment).catch(() => undefined);
  const running: Promise<ParsedLines | undefined>[] = [];
  try {
    for (let start = 0, declined = 0; declined < SEGMENTS_AHEAD && (start < size || running.length > 0);) {
      for (; start < size && running.length < SEGMENTS_AHEAD; start += length)
        running.push(parse({ descriptor: handle.fd, start, length }));
      const lines = await running.shift();
      declined = lines ? 0 : declined + 1;
      if (lines) yield lines;
    }
  } finally {
    await pool.destroy();
  }
}
