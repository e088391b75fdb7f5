import { readSync } from 'node:fs';
import type { AuditBatch } from './events.js';
import { LogParser } from './log-parser.js';

/** A stretch of an open file. It may start and end in mid-line. */
export interface Segment {
  descriptor: number;
  start: number;
  length: number;
}

/** The whole lines of a segment, between two positions in the file. */
export interface ParsedLines {
  from: number;
  to: number;
  count: number;
  batch: AuditBatch;
}

const NEWLINE = 0x0a;
let buffer = Buffer.alloc(0);
/** Kept from one segment to the next, for the callers that it has met. */
let parser = new LogParser('');

/** Undefined unless the lines are faultless whole records, since anything else depends on what came before them. */
export default function parseSegment({ descriptor, start, length }: Segment): ParsedLines | undefined {
  if (buffer.length < length) buffer = Buffer.allocUnsafe(length);
  const bytes = buffer.subarray(0, readSync(descriptor, buffer, 0, length, start));
  const [from, to] = [bytes.indexOf(NEWLINE) + 1, bytes.lastIndexOf(NEWLINE) + 1];
  if (from === to) return undefined;
  const linesBefore = parser.linesRead;
  const batch = parser.push(bytes.subarray(from, to));
  if (batch.errors.length === 0 && parser.isBetweenRecords)
    return { from: start + from, to: start + to, count: parser.linesRead - linesBefore, batch };
  parser = new LogParser('');
  return undefined;
}
