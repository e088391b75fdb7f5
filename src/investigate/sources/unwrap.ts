// Finds the audit events in a JSON value, whatever it is wrapped in. A new source is one more entry in WRAPPINGS.
import { BollardError, isBollardError } from '../../core/errors.js';
import { jsonExcess, tryParseJson } from '../../core/json.js';
import { isRecord } from '../../core/values.js';
import { aksOrigin, eventOfRow, isAuditCategory, rowsOfTable } from './aks.js';
import { eksOrigin, isAuditStream } from './eks.js';
import type { Origin } from './events.js';
import { fieldsOf, textOf, type Fields } from './fields.js';
import { readGkeEntry } from './gke.js';
import type { Inflater } from './inflater.js';
import { MAX_WRAPPINGS } from './limits.js';

export interface EventSink {
  inflater: Inflater;
  event(event: Fields, origin: Origin): void;
  problem(cause: string): void;
}

/** What a wrapping holds: values, JSON texts or bytes, with what it says of their origin. */
interface Contents {
  inside: unknown;
  origin?: Origin;
}

const NOTHING: Contents = { inside: [] };
const EKS: Origin = { provider: 'eks' };
/** Keys under which a list of self-contained records is found. Such a list is read as a stream. */
export const LIST_KEYS = ['items', 'records', 'Records', 'events', 'results', 'entries', 'receivedMessages'];

const WRAPPINGS: Record<string, (value: Fields) => Contents | undefined | false> = {
  'Cloud Logging entry': (value) => {
    if (!('protoPayload' in value || 'logName' in value)) return undefined;
    const entry = readGkeEntry(value);
    return entry ? { inside: entry.event, origin: entry.origin } : NOTHING;
  },
  'Pub/Sub message': ({ message }) =>
    isRecord(message) && { inside: 'data' in message ? bytesOf(message.data) : message },
  'CloudWatch subscription': ({ logEvents, messageType, logGroup, logStream, owner }) => {
    if (!Array.isArray(logEvents)) return undefined;
    const wanted = messageType !== 'CONTROL_MESSAGE' && isAuditStream(logStream);
    return wanted ? { inside: logEvents, origin: eksOrigin(logGroup, owner) } : NOTHING;
  },
  'CloudWatch event': ({ message, logStreamName, timestamp }) =>
    typeof message === 'string' &&
    (logStreamName ?? timestamp) !== undefined &&
    (isAuditStream(logStreamName) ? { inside: message, origin: EKS } : NOTHING),
  'Logs Insights row': (row) =>
    '@message' in row &&
    (isAuditStream(row['@logStream']) ? { inside: row['@message'], origin: eksOrigin(row['@log']) } : NOTHING),
  'Lambda or Kinesis record': ({ awslogs, kinesis }) => isRecord(awslogs ?? kinesis) && { inside: awslogs ?? kinesis },
  'Firehose record': ({ data }) => typeof data === 'string' && { inside: bytesOf(data) },
  'Azure Monitor record': (record) => {
    const log = record.log_s ?? fieldsOf(record.properties).log;
    if (log === undefined && !('category' in record || 'Category' in record || 'metricName' in record))
      return undefined;
    if ('AuditId' in record) return undefined;
    return isAuditCategory(record) && !('metricName' in record) ? { inside: log, origin: aksOrigin(record) } : NOTHING;
  },
  'AKSAudit row': (row) => 'AuditId' in row && { inside: eventOfRow(row), origin: aksOrigin(row) },
  'Log Analytics query': ({ tables }) => Array.isArray(tables) && { inside: tables.map(fieldsOf).flatMap(rowsOfTable) },
  list: (value) => {
    const list = LIST_KEYS.map((key) => value[key]).find(Array.isArray);
    return list ? { inside: list } : value.kind === 'EventList' && NOTHING;
  },
};

export function isEvent(value: unknown): value is Fields {
  return isRecord(value) && typeof value.verb === 'string' && ('user' in value || 'objectRef' in value);
}

export function unwrap(value: unknown, origin: Origin, sink: EventSink, depth = 0): void {
  if (isEvent(value)) return sink.event(value, origin);
  try {
    if (depth > MAX_WRAPPINGS) throw new BollardError(`wrapped more than ${MAX_WRAPPINGS} deep`);
    const contents = open(value, sink.inflater);
    const inner = { ...origin, ...contents.origin, cluster: contents.origin?.cluster ?? origin.cluster };
    const items = Array.isArray(contents.inside) ? (contents.inside as unknown[]) : [contents.inside];
    for (const item of items) unwrap(item, inner, sink, depth + 1);
  } catch (error) {
    if (!isBollardError(error)) throw error;
    sink.problem(error.message);
  }
}

function open(value: unknown, inflater: Inflater): Contents {
  if (Buffer.isBuffer(value)) return inflater.spent ? NOTHING : { inside: inflater.inflate(value).toString() };
  if (typeof value === 'string') return { inside: [parseMessage(value)] };
  if (Array.isArray(value)) return { inside: isInsightsRow(value) ? fieldsOfInsightsRow(value) : value };
  for (const read of Object.values(WRAPPINGS)) {
    const contents = isRecord(value) && read(value);
    if (contents) return contents;
  }
  throw new BollardError('not an audit event in any form that Bollard knows');
}

function isInsightsRow(list: unknown[]): boolean {
  return typeof fieldsOf(list[0]).field === 'string';
}

function fieldsOfInsightsRow(row: unknown[]): Fields {
  return Object.fromEntries(row.map(fieldsOf).map(({ field, value }) => [textOf(field) ?? '', value]));
}

function parseMessage(text: string): unknown {
  const value = tryParseJson(text);
  if (value !== undefined) return value;
  const fault = text.startsWith('{') ? 'an event inside this record is cut off' : 'a message is not JSON';
  throw new BollardError(jsonExcess(text) ?? fault);
}

function bytesOf(base64: unknown): Buffer {
  return Buffer.from(textOf(base64) ?? '', 'base64');
}
