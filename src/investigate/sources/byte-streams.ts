// Where a log's bytes come from: a file, a file that grows and is rotated, or gzip of either.
import { constants, type Stats } from 'node:fs';
import { open, stat, type FileHandle } from 'node:fs/promises';
import { pipeline, Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { createGunzip } from 'node:zlib';
import { BollardError, errorCode, errorMessage } from '../../core/errors.js';
import { MiB } from '../../core/limits.js';
import { isGzip } from './inflater.js';
import { GZIP_GRACE_BYTES, MAX_GZIP_RATIO } from './limits.js';

const CHUNK_BYTES = MiB;
const POLL_MS = 200;

interface Cursor {
  position: number;
  buffers: [Buffer, Buffer];
}

/**
 * Given a signal, it waits for more at the end of the file, until the file is rotated or the signal aborts.
 * A chunk is overwritten once the next is asked for.
 */
export async function* fileChunks(file: string, following?: AbortSignal): AsyncGenerator<Buffer> {
  const handle = await open(file, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const opened = await handle.stat();
    if (!opened.isFile())
      throw new BollardError('not a regular file', { file, advice: 'Save it to a file, or pipe it to `-`.' });
    const cursor: Cursor = { position: 0, buffers: [Buffer.allocUnsafe(CHUNK_BYTES), Buffer.allocUnsafe(CHUNK_BYTES)] };
    yield* readToEnd(handle, cursor);
    while (following && (await pause(following))) {
      const rotated = await isRotated(file, opened, cursor.position);
      // Once more even if rotated, for what was written just before the rename.
      yield* readToEnd(handle, cursor);
      if (rotated) return;
    }
  } finally {
    await handle.close();
  }
}

/** Two buffers take turns: one is being filled while the other is being parsed. */
async function* readToEnd(handle: FileHandle, cursor: Cursor): AsyncGenerator<Buffer> {
  const read = async (): Promise<Buffer> => {
    const [buffer] = cursor.buffers.reverse() as [Buffer, Buffer];
    const { bytesRead } = await handle.read(buffer, 0, CHUNK_BYTES, cursor.position);
    cursor.position += bytesRead;
    return buffer.subarray(0, bytesRead);
  };
  for (let chunk = await read(); chunk.length > 0;) {
    const next = read();
    // Its failure is thrown below, and must not count as unhandled until then.
    next.catch(() => {});
    yield chunk;
    chunk = await next;
  }
}

/** False once the signal has aborted. */
function pause(signal: AbortSignal): Promise<boolean> {
  return sleep(POLL_MS, true, { signal }).catch(() => false);
}

/** Replaced by a new file, or emptied in place. Between a rename and the new file, it is not yet. */
async function isRotated(file: string, opened: Stats, position: number): Promise<boolean> {
  const now = await stat(file).catch(() => undefined);
  return now !== undefined && (now.ino !== opened.ino || now.size < position);
}

/** Inflates the stream if it starts as gzip. */
export async function* inflated(source: AsyncIterable<Buffer>, file: string): AsyncGenerator<Buffer> {
  const chunks = source[Symbol.asyncIterator]();
  const first = await chunks.next();
  if (first.done) return;
  const whole = (async function* () {
    try {
      yield first.value;
      yield* { [Symbol.asyncIterator]: () => chunks };
    } finally {
      await chunks.return?.();
    }
  })();
  if (!isGzip(first.value)) return yield* whole;
  try {
    yield* gunzipped(whole, file);
  } catch (error) {
    if (!errorCode(error)?.startsWith('Z_')) throw error;
    throw new BollardError(`the gzip data is cut off or damaged: ${errorMessage(error)}`, {
      file,
      advice: 'The events before this point were read. Copy the file again for the rest.',
    });
  }
}

async function* gunzipped(chunks: AsyncIterable<Buffer>, file: string): AsyncGenerator<Buffer> {
  const gunzip = createGunzip({ chunkSize: CHUNK_BYTES });
  // A failure of either stream surfaces in the iteration.
  const output: AsyncIterable<Buffer> = pipeline(Readable.from(copies(chunks), { highWaterMark: 1 }), gunzip, () => {});
  let size = 0;
  for await (const chunk of output) {
    size += chunk.length;
    if (size > GZIP_GRACE_BYTES + gunzip.bytesWritten * MAX_GZIP_RATIO) {
      throw new BollardError(`the gzip data inflates to more than ${MAX_GZIP_RATIO} times its size`, {
        file,
        advice: 'The events before this point were read. If it is a real log, pipe it through `gunzip` to `-`.',
      });
    }
    yield chunk;
  }
}

async function* copies(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) yield Buffer.from(chunk);
}
