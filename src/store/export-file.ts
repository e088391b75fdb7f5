// An export as a file or a pipe, streamed, since it can be larger than memory.
import { once } from 'node:events';
import { createReadStream, rmSync, statSync } from 'node:fs';
import { open, rename } from 'node:fs/promises';
import { StringDecoder } from 'node:string_decoder';
import { toUtf8 } from '../core/decode.js';
import { BollardError, errorCode, toBollardError } from '../core/errors.js';
import { formatBytes, MiB } from '../core/limits.js';
import type { Store } from './store.js';
import { exportStore, importStore } from './transfer.js';

// The longest row holds a whole snapshot.
const MAX_LINE_BYTES = 128 * MiB;

/** The file appears whole or not at all. `-` is stdout. */
export async function exportToFile(store: Store, file: string): Promise<number> {
  if (file === '-') return exportStore(store, writeToStdout);
  refuseSpecialFile(file);
  const draft = `${file}.${process.pid}.tmp`;
  const discard = (): void => rmSync(draft, { force: true });
  process.once('exit', discard);
  try {
    const handle = await open(draft, 'wx', 0o600);
    try {
      const count = await exportStore(store, (text) => handle.appendFile(text));
      await handle.sync();
      await rename(draft, file);
      return count;
    } finally {
      await handle.close();
    }
  } catch (error) {
    throw errorCode(error)?.startsWith('E') ? toBollardError(error, file) : error;
  } finally {
    discard();
    process.off('exit', discard);
  }
}

export function importFromFile(store: Store, file: string): Promise<number> {
  return importStore(store, linesOf(file), file === '-' ? 'stdin' : file);
}

async function writeToStdout(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

function refuseSpecialFile(file: string): void {
  if (statSync(file, { throwIfNoEntry: false })?.isFile() === false) {
    throw new BollardError('not a regular file', { file, advice: 'Name a file, or use `-` for a pipe.' });
  }
}

async function* linesOf(file: string): AsyncGenerator<string> {
  const decoder = new StringDecoder();
  let partial = '';
  try {
    if (file !== '-') refuseSpecialFile(file);
    for await (const chunk of toUtf8(file === '-' ? process.stdin : createReadStream(file))) {
      const lines = decoder.write(chunk).split('\n');
      lines[0] = partial + lines[0];
      partial = lines.pop() ?? '';
      yield* lines;
      if (partial.length <= MAX_LINE_BYTES) continue;
      throw new BollardError(`a line is longer than ${formatBytes(MAX_LINE_BYTES)}`, {
        file,
        advice: 'Nothing was imported.',
      });
    }
  } catch (error) {
    throw toBollardError(error, file);
  }
  yield partial;
}
