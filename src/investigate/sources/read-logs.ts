import { isAscii } from 'node:buffer';
import { decodeText, detectEncoding, normalizeText, toUtf8 } from '../../core/decode.js';
import { BollardError, toBollardError } from '../../core/errors.js';
import { listFiles } from '../../core/list-files.js';
import { fileChunks, inflated } from './byte-streams.js';
import { skimEventList } from './event-list.js';
import { emptyBatch, type AuditBatch } from './events.js';
import { Inflater } from './inflater.js';
import { MAX_ERRORS_PER_FILE, MAX_INFLATED_BYTES } from './limits.js';
import { LogParser } from './log-parser.js';
import { isWorthThreads, readOnThreads } from './read-on-threads.js';

type Batches = AsyncGenerator<AuditBatch, void>;

export interface ReadOptions {
  /** Go on reading each file that is named as it grows, across rotation, until `signal` aborts. */
  follow?: boolean;
  signal?: AbortSignal;
}

/** Reads files, folders and `-` as a stream. What cannot be read is an error in a batch, and the rest goes on. */
export async function* readAuditLogs(paths: readonly string[], options: ReadOptions = {}): Batches {
  if (options.follow) return yield* followAll(paths, options.signal);
  let found = 0;
  for (const path of paths) {
    for await (const batch of readPath(path)) {
      found += batch.events + batch.errors.length;
      yield batch;
      if (options.signal?.aborted) return;
    }
  }
  if (found > 0) return;
  const advice = 'Check that audit logging is on, and that the export covers the right time.';
  yield failure(new BollardError('there are no audit events in it', { file: paths.join(', '), advice }));
}

/** Reads one HTTP body: an EventList, or a delivery from Pub/Sub, Firehose or Event Hubs. */
export function readAuditBody(
  bytes: Uint8Array,
  name: string,
  maxInflatedBytes = MAX_INFLATED_BYTES,
): Promise<AuditBatch> {
  const inflater = new Inflater(maxInflatedBytes);
  try {
    const body = inflater.inflate(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
    const isPlain = isAscii(body) && detectEncoding(body) === 'utf-8';
    const text = isPlain ? normalizeText(body.toString('latin1')) : decodeText(body);
    return Promise.resolve(skimEventList(text) ?? new LogParser(name).readWhole(text, inflater));
  } catch (error) {
    return Promise.resolve(failure(toBollardError(error, name)));
  }
}

async function* readPath(path: string, following?: AbortSignal): Batches {
  try {
    if (path === '-') return yield* readStream(stdinChunks(following), 'stdin', following);
    const files = listFiles(path);
    if (files.length === 0)
      throw new BollardError('this folder has no files', { file: path, advice: 'Check the path.' });
    const grows = files[0] === path && !path.endsWith('.gz');
    for (const file of files) yield* readFile(file, grows ? following : undefined);
  } catch (error) {
    yield failure(toBollardError(error, path));
  }
}

async function* readFile(file: string, following?: AbortSignal): Batches {
  try {
    if (!following && isWorthThreads(file)) return yield* readOnThreads(file);
    do yield* readStream(fileChunks(file, following), file, following);
    while (following && !following.aborted);
  } catch (error) {
    yield failure(toBollardError(error, file));
  }
}

async function* readStream(chunks: AsyncIterable<Buffer>, file: string, following?: AbortSignal): Batches {
  // A log that is followed has no end at which to count the errors that were not listed.
  const maxErrors = following ? Infinity : MAX_ERRORS_PER_FILE;
  const parser = new LogParser(file, maxErrors);
  for await (const chunk of toUtf8(inflated(chunks, file))) {
    yield parser.push(chunk);
    if (parser.gaveUp) break;
  }
  yield parser.end();
}

async function* stdinChunks(signal?: AbortSignal): AsyncGenerator<Buffer> {
  signal?.addEventListener('abort', () => process.stdin.destroy());
  try {
    yield* process.stdin;
  } catch (error) {
    if (!signal?.aborted) throw error;
  }
}

/** Reads every path at once, and gives each batch as it comes. */
async function* followAll(paths: readonly string[], signal?: AbortSignal): Batches {
  const stop = new AbortController();
  const following = signal ? AbortSignal.any([signal, stop.signal]) : stop.signal;
  const ready: { source: Batches; next: IteratorResult<AuditBatch> }[] = [];
  let wake = (): void => {};
  const pull = (source: Batches): void =>
    void source.next().then((next) => {
      ready.push({ source, next });
      wake();
    });
  for (const path of paths) pull(readPath(path, following));
  try {
    for (let open = paths.length; open > 0;) {
      if (ready.length === 0) await new Promise<void>((resolve) => (wake = resolve));
      for (const { source, next } of ready.splice(0)) {
        if (next.done) open--;
        else {
          yield next.value;
          pull(source);
        }
      }
    }
  } finally {
    stop.abort();
  }
}

function failure(error: BollardError): AuditBatch {
  return { ...emptyBatch(), errors: [error] };
}
