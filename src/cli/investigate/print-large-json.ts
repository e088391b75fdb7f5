// A grant to thousands of subjects makes hundreds of megabytes of JSON, which must not be held as one text.
import { once } from 'node:events';
import { KiB } from '../../core/limits.js';

const CHUNK_LENGTH = 32 * KiB;

/** Prints what `JSON.stringify` would give for plain data, and a line break. */
export async function printLargeJson(value: object, indent = ''): Promise<void> {
  let chunk = '';
  for (const piece of jsonPieces(value, indent, indent && '\n')) {
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
    chunk = '';
  }
  process.stdout.write(`${chunk}\n`);
}

/** `margin` is the line break and the indentation of the value's own level. */
export function* jsonPieces(value: unknown, indent: string, margin: string): Generator<string, void, undefined> {
  if (!holdsObjects(value)) return yield JSON.stringify(value ?? null, null, indent).replaceAll('\n', margin);
  const isList = Array.isArray(value);
  const inner = margin + indent;
  let separator = isList ? '[' : '{';
  for (const [key, item] of isList ? value.entries() : Object.entries(value)) {
    if (!isList && item === undefined) continue;
    yield separator + inner + (isList ? '' : `${JSON.stringify(key)}:${indent && ' '}`);
    yield* jsonPieces(item, indent, inner);
    separator = ',';
  }
  yield margin + (isList ? ']' : '}');
}

function holdsObjects(value: unknown): value is object {
  return isObject(value) && Object.values(value).some(isObject);
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}
