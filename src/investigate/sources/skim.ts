// The fast path. Nearly every line of a log is an ordinary event, in the exact layout that the API server writes.
// Such a line is read with one anchored pattern. Any line that departs from it gets a full parse.
import { tryParseJson } from '../../core/json.js';
import { ownCopy } from '../../core/memoise.js';
import { accessOf, isSensitive, succeeded, type Collector } from './collector.js';
import type { Identity } from './events.js';
import { fieldsOf, timestampOf } from './fields.js';
import { readIdentity } from './identity.js';
import { MAX_CACHED_CALLER_LENGTH, MAX_CACHED_CALLERS } from './limits.js';
import { WRITE_VERBS } from './write-event.js';

const EVENT_START = '{"kind":"Event","apiVersion":"audit.k8s.io/v1"';
// A quote inside a JSON string is escaped, so no text that a client chooses can pass for one of these keys.
const HEAD =
  /\{(?:"kind":"Event","apiVersion":"audit\.k8s\.io\/v1",)?"level":"\w+","auditID":"([^"\\]*)","stage":"\w+","requestURI":"[^"]*","verb":"(\w+)","user":(\{"username":"([^"]*)"[^{}]*(?:\{[^{}]*\})?\}),"sourceIPs":\[[^\]]*\](?:,"userAgent":"[^"]*")?(?:,"objectRef":(\{"resource":"([^"\\]+)"[^{}]*\}))?,"re/y;
const SUCCESS = /sponseStatus":\{"metadata":\{\},"code":(\d+)\}(?:,"requestReceivedTimestamp":"([^"]*)")?/y;
const END_WITHOUT_BODIES =
  /sponseStatus":\{"metadata":\{\},"code":\d+\},"requestReceivedTimestamp":"[^"]*","stageTimestamp":"[^"]*"(?:,"annotations":\{[^{}]*\})?\}$/y;
const TIME_KEY = '"requestReceivedTimestamp":"';
const TIME_LENGTH = 27;
const RBAC_RESOURCES = new Set(['roles', 'clusterroles', 'rolebindings', 'clusterrolebindings']);
const STATUS_UPDATE = ',"subresource":"status"}';
const QUIET_WRITES = new Set(['leases', 'events']);

interface Caller {
  json: string;
  user: Identity;
}

// Shared, because each batch that a cluster sends has the same callers as the last.
const callers = new Map<string, Caller>();
/** A name is far quicker to hash than the whole `user` field. */
const latestByName = new Map<string, Caller>();

export class Skimmer {
  private readonly reported = new Set<Identity>();

  constructor(private readonly collector: Collector) {}

  /** Reads the line if it is a whole, ordinary event, and says whether it did. */
  skim(line: string): boolean {
    HEAD.lastIndex = 0;
    const head = HEAD.exec(line);
    if (!head || !isWhole(line, HEAD.lastIndex)) return false;
    const [, auditId = '', verb = '', userJson = '', username = '', reference = '', resource = ''] = head;
    const writes = WRITE_VERBS.has(verb);
    if (writes && (RBAC_RESOURCES.has(resource) || reference.includes('"aws-auth"'))) return false;
    const user = identityOf(userJson, username);
    if (!user) return false;
    if (!this.reported.has(user)) this.report(user);
    const mayMatter = writes
      ? !QUIET_WRITES.has(resource) && !reference.endsWith(STATUS_UPDATE)
      : resource === 'secrets' || reference.includes('"subres');
    if (mayMatter && !this.addRequest(line, { auditId, verb, user, reference })) return false;
    this.collector.batch.events++;
    return true;
  }

  private report(user: Identity): void {
    if (this.reported.size >= MAX_CACHED_CALLERS) this.reported.clear();
    this.reported.add(user);
    this.collector.addCaller(user);
  }

  private addRequest(
    line: string,
    head: { auditId: string; verb: string; user: Identity; reference: string },
  ): boolean {
    SUCCESS.lastIndex = HEAD.lastIndex;
    const [, code, time = timeAfterBodies(line)] = SUCCESS.exec(line) ?? [];
    if (!code) return false;
    // One small parse also copies the strings, which as slices would keep the whole chunk in memory.
    const parsed = tryParseJson(`["${head.auditId}","${time}",${head.reference}]`);
    if (!Array.isArray(parsed) || timestampOf(time) !== time) return false;
    const [auditId, at, reference] = parsed as [string, string, unknown];
    const access = accessOf(head.verb, fieldsOf(reference));
    if (isSensitive(access) && succeeded(Number(code)))
      this.collector.addRequest({ auditId, at, user: head.user }, access);
    return true;
  }
}

function identityOf(json: string, username: string): Identity | undefined {
  const latest = latestByName.get(username);
  if (latest?.json === json) return latest.user;
  const caller = callers.get(json) ?? readCaller(json);
  if (caller) latestByName.set(caller.user.username, caller);
  return caller?.user;
}

/** Undefined when it is not JSON, or is too long to remember. */
function readCaller(json: string): Caller | undefined {
  const parsed = json.length <= MAX_CACHED_CALLER_LENGTH && tryParseJson(json);
  if (!parsed) return undefined;
  const caller = { json: ownCopy(json), user: readIdentity(parsed) };
  if (callers.size >= MAX_CACHED_CALLERS) for (const cache of [callers, latestByName]) cache.clear();
  callers.set(caller.json, caller);
  return caller;
}

/** Neither cut off, nor cut off with the next event written straight after it. */
function isWhole(line: string, headEnd: number): boolean {
  // An item of a list has no `kind`, and so no sure mark of where the next begins: it must match to its end.
  if (!line.startsWith('{"k')) {
    END_WITHOUT_BODIES.lastIndex = headEnd;
    return END_WITHOUT_BODIES.test(line);
  }
  const end = line.endsWith('\r') ? line.length - 1 : line.length;
  return (line.endsWith('"}}', end) || line.endsWith('Z"}', end)) && !line.includes(EVENT_START, headEnd);
}

function timeAfterBodies(line: string): string {
  const start = line.lastIndexOf(TIME_KEY) + TIME_KEY.length;
  return line.slice(start, start + TIME_LENGTH);
}
