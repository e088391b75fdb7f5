import { closeSync, constants, fstatSync, openSync, readFileSync } from 'node:fs';
import { decodeText } from './decode.js';
import { BollardError, errorCode, toBollardError } from './errors.js';
import { tooLarge } from './limits.js';

/** The bytes of a regular file. A FIFO or a device, which could block for ever, is refused. */
export function readBytes(file: string, maxBytes: number): Buffer {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    if (!stats.isFile() && !stats.isDirectory()) {
      throw new BollardError('not a regular file', { file, advice: 'Save it to a file, or pipe it to `-`.' });
    }
    if (stats.size > maxBytes) throw tooLarge(file, maxBytes);
    return readFileSync(descriptor);
  } catch (error) {
    throw toBollardError(error, file);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function readText(file: string, maxBytes: number): string {
  return decodeText(readBytes(file, maxBytes));
}

/** Undefined only when the file is absent: one that exists and cannot be read is an error. */
export function readTextIfPresent(file: string, maxBytes: number): string | undefined {
  try {
    return readText(file, maxBytes);
  } catch (error) {
    const code = errorCode((error as Error).cause);
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** Everything that a stream gives, up to a limit. */
export async function readStream(stream: AsyncIterable<Uint8Array>, name: string, maxBytes: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge(name, maxBytes);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** The text of a file named on the command line, where `-` is stdin. */
export async function readInput(file: string, maxBytes: number): Promise<string> {
  return file === '-' ? decodeText(await readStream(process.stdin, 'stdin', maxBytes)) : readText(file, maxBytes);
}
