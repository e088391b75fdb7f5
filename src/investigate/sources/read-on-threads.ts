// A large file with a record on each line is parsed ahead, in segments, on threads. The file's own parser reads
// whatever the threads leave or decline, so results and errors are those of one thread.
import { on } from 'node:events';
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { open, type FileHandle } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { MiB } from '../../core/limits.js';
import { packagePath } from '../../core/package.js';
import { emptyBatch, type AuditBatch } from './events.js';
import { LogParser } from './log-parser.js';
import type { ParsedLines, Segment } from './segment.worker.js';

// Below this, threads spend longer warming up than they save.
const MIN_FILE_BYTES = 256 * MiB;
const SEGMENT_BYTES = MiB;
// A third would add more to the memory than to the speed.
const THREADS = 2;
const SEGMENTS_AHEAD = 8 * THREADS;
const WORKER_HEAP = { maxYoungGenerationSizeMb: 12 };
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
  const count = Math.ceil((await handle.stat()).size / length);
  const threads = Array.from({ length: THREADS }, () => new SegmentThread());
  const send = (index: number): void => {
    if (index < count) threads[index % THREADS]?.send({ descriptor: handle.fd, start: index * length, length });
  };
  try {
    for (let index = 0; index < SEGMENTS_AHEAD; index++) send(index);
    for (let index = 0, declined = 0; index < count && declined < SEGMENTS_AHEAD; index++) {
      const lines = await threads[index % THREADS]?.nextReply();
      send(index + SEGMENTS_AHEAD);
      declined = lines ? 0 : declined + 1;
      if (lines) yield lines;
    }
  } finally {
    await Promise.all(threads.map((thread) => thread.stop()));
  }
}

/** Answers in the order asked. A pool takes longer to start, and keeps replies alive until a full collection. */
class SegmentThread {
  private readonly worker = new Worker(packagePath('dist', 'segment.worker.cjs'), { resourceLimits: WORKER_HEAP });
  private readonly replies = on(this.worker, 'message', { close: ['exit'] }) as AsyncIterator<
    [ParsedLines?],
    undefined
  >;

  send(segment: Segment): void {
    this.worker.postMessage(segment);
  }

  /** A thread that fails has declined: the file's own parser then meets the same fault, and reports it. */
  async nextReply(): Promise<ParsedLines | undefined> {
    const reply = await this.replies.next().catch(() => undefined);
    return reply?.value?.[0];
  }

  async stop(): Promise<void> {
    await this.worker.terminate();
  }
}
