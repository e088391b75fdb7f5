import { readSync } from 'node:fs';
import { parentPort } from 'node:worker_threads';
import { KiB } from '../../core/limits.js';
import type { AuditBatch } from './events.js';
import { LogParser } from './log-parser.js';
import { packRequests } from './packed-requests.js';

/** A stretch of an open file. It may start and end in mid-line. */
export interface Segment {
  descriptor: number;
  start: number;
  length: number;
}

/** The lines that start in a segment, between two positions in the file. */
export interface ParsedLines {
  from: number;
  to: number;
  count: number;
  batch: AuditBatch;
}

const NEWLINE = 0x0a;
/** How far past its end a segment is read, to finish its last line. */
const OVERRUN_BYTES = 16 * KiB;
let buffer = Buffer.alloc(0);
/** Kept from one segment to the next, for the callers that it has met. */
let parser = new LogParser('');

parentPort?.on('message', (segment: Segment) => parentPort?.postMessage(parseSegment(segment)));

/** Undefined unless the lines are faultless whole records, since anything else depends on what came before them. */
function parseSegment({ descriptor, start, length }: Segment): ParsedLines | undefined {
  const bytes = read(descriptor, start, length + OVERRUN_BYTES);
  const from = bytes.indexOf(NEWLINE) + 1;
  const to = bytes.indexOf(NEWLINE, length) + 1 || bytes.lastIndexOf(NEWLINE) + 1;
  if (from === to) return undefined;
  const linesBefore = parser.linesRead;
  const parsed = parser.push(bytes.subarray(from, to));
  if (parsed.errors.length > 0 || !parser.isBetweenRecords) {
    parser = new LogParser('');
    return undefined;
  }
  const batch = { ...parsed, requests: [], packedRequests: packRequests(parsed.requests) };
  return { from: start + from, to: start + to, count: parser.linesRead - linesBefore, batch };
}

function read(descriptor: number, start: number, length: number): Buffer {
  if (buffer.length < length) buffer = Buffer.allocUnsafe(length);
  return buffer.subarray(0, readSync(descriptor, buffer, 0, length, start));
}
