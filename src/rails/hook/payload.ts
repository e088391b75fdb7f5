// Reads the client's JSON from stdin. Setting up `process.stdin` would take a sixth of a hook call.
import { read } from 'node:fs';
import { decodeText } from '../../core/decode.js';
import { BollardError, errorCode } from '../../core/errors.js';
import { parseJson } from '../../core/json.js';
import { KiB, tooLarge } from '../../core/limits.js';
import { isRecord } from '../../core/values.js';
import { brokenPayload } from '../agents/fields.js';
import type { Payload } from '../agents/protocol.js';
import { MAX_PAYLOAD_BYTES } from './limits.js';

const STDIN = 0;
const CHUNK_BYTES = 256 * KiB;
/** Each try parses all that has come so far. After these, the end of the stream is awaited. */
const MAX_EARLY_TRIES = 8;

export class StalledInput extends BollardError {}

export function readPayload(deadline: number): Promise<Payload> {
  return new Promise((resolve, reject) => {
    const stalled = (): void => reject(new StalledInput("the hook's payload did not arrive in time"));
    let isWaiting = true;
    readObject()
      .finally(() => (isWaiting = false))
      .then(resolve, reject);
    // The payload is nearly always there by now, and the first timer is slow to set.
    setImmediate(() => isWaiting && setTimeout(stalled, deadline - Date.now()));
  });
}

/** Stops at the end of the object, whether or not the client closes the stream. */
async function readObject(): Promise<Payload> {
  const chunks: Buffer[] = [];
  let [size, tries] = [0, 0];
  for (let chunk = await readChunk(); chunk.length > 0; chunk = await readChunk()) {
    size += chunk.length;
    // What is past the limit is still drained, so that the client's write does not fail before it reads the answer.
    if (size > MAX_PAYLOAD_BYTES) continue;
    chunks.push(chunk);
    const mayBeWhole = /\}[\s\0]*$/.test(chunk.subarray(-8).toString()) && tries++ < MAX_EARLY_TRIES;
    const payload = mayBeWhole ? parseObject(chunks.length === 1 ? chunk : Buffer.concat(chunks)) : undefined;
    if (payload) return payload;
  }
  if (size > MAX_PAYLOAD_BYTES) throw tooLarge('stdin', MAX_PAYLOAD_BYTES);
  const payload = parseObject(Buffer.concat(chunks));
  if (payload) return payload;
  throw brokenPayload(size === 0 ? 'is empty' : 'is not a JSON object');
}

function readChunk(): Promise<Buffer> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  return new Promise((resolve, reject) => {
    read(STDIN, buffer, 0, buffer.length, null, (error, length) => {
      if (!error) resolve(buffer.subarray(0, length));
      else if (errorCode(error) === 'EOF') resolve(Buffer.alloc(0));
      else if (errorCode(error) === 'EAGAIN') setTimeout(() => resolve(readChunk()), 1);
      else reject(error);
    });
  });
}

function parseObject(bytes: Buffer): Payload | undefined {
  try {
    const isPlain = bytes.subarray(0, 2).toString() === '{"';
    const value: unknown = parseJson(isPlain ? bytes.toString() : decodeText(bytes));
    return isRecord(value) ? value : undefined;
  } catch (error) {
    if (error instanceof BollardError) throw error;
    return undefined;
  }
}
