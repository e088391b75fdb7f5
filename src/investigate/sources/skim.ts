// The fast path. Nearly every line of a log is an ordinary event, in the exact layout that the API server writes.
// Such a line is read with one anchored pattern. Any line that departs from it gets a full parse.
import { tryParseJson } from '../../core/json.js';
import { accessOf, isSensitive, succeeded, type Collector } from './collector.js';
import type { Identity } from './events.js';
import { fieldsOf } from './fields.js';
import { readIdentity } from './identity.js';
import { MAX_CACHED_CALLERS } from './limits.js';
import { WRITE_VERBS } from './write-event.js';

const EVENT_START = '{"kind":"Event","apiVersion":"audit.k8s.io/v1"';
// A quote inside a JSON string is escaped, so no text that a client chooses can pass for one of these keys.
const HEAD =
  /\{"kind":"Event","apiVersion":"audit\.k8s\.io\/v1","level":"\w+","auditID":"([^"\\]*)","stage":"\w+","requestURI":"[^"]*","verb":"(\w+)","user":(\{"username":"([^"]*)"[^{}]*(?:\{[^{}]*\})?\}),"sourceIPs":\[[^\]]*\](?:,"userAgent":"[^"]*")?(?:,"objectRef":(\{"resource":"([^"\\]+)"[^{}]*\}))?,"re/y;
const SUCCESS = /sponseStatus":\{"metadata":\{\},"code":(\d+)\}(?:,"requestReceivedTimestamp":"([^"]*)")?/y;
const TIME_KEY = '"requestReceivedTimestamp":"';
const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}Z$/;
const TIME_LENGTH = 27;
const RBAC_RESOURCES = new Set(['roles', 'clusterroles', 'rolebindings', 'clusterrolebindings']);
const STATUS_UPDATE = ',"subresource":"status"}';
const QUIET_WRITES = new Set(['leases', 'events']);

interface Caller {
  json: string;
  user: Identity;
}

export class Skimmer {
  private readonly callers = new Map<string, Caller>();
  /** A name is far quicker to hash than the whole `user` field. */
  private readonly latestByName = new Map<string, Caller>();

  constructor(private readonly collector: Collector) {}

  /** Reads the line if it is a whole, ordinary event, and says whether it did. */
  skim(line: string): boolean {
    HEAD.lastIndex = 0;
    const head = HEAD.exec(line);
    if (!head || !isWhole(line, HEAD.lastIndex)) return false;
    const [, auditId = '', verb = '', userJson = '', username = '', reference = '', resource = ''] = head;
    const writes = WRITE_VERBS.has(verb);
    if (writes && (RBAC_RESOURCES.has(resource) || reference.includes('"aws-auth"'))) return false;
    const latest = this.latestByName.get(username);
    const user = latest?.json === userJson ? latest.user : this.meet(userJson);
    if (!user) return false;
    const mayMatter = writes
      ? !QUIET_WRITES.has(resource) && !reference.endsWith(STATUS_UPDATE)
      : resource === 'secrets' || reference.includes('"subres');
    if (mayMatter && !this.addRequest(line, { auditId, verb, user, reference })) return false;
    this.collector.batch.events++;
    return true;
  }

  private meet(json: string): Identity | undefined {
    const caller = this.callers.get(json) ?? this.readCaller(json);
    if (caller) this.latestByName.set(caller.user.username, caller);
    return caller?.user;
  }

  private readCaller(json: string): Caller | undefined {
    const parsed = tryParseJson(json);
    if (!parsed) return undefined;
    const caller = { json: detached(json), user: readIdentity(parsed) };
    if (this.callers.size >= MAX_CACHED_CALLERS) for (const cache of [this.callers, this.latestByName]) cache.clear();
    this.callers.set(caller.json, caller);
    this.collector.addCaller(caller.user);
    return caller;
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
    if (!Array.isArray(parsed) || !TIME.test(time)) return false;
    const [auditId, at, reference] = parsed as [string, string, unknown];
    const access = accessOf(head.verb, fieldsOf(reference));
    if (isSensitive(access) && succeeded(Number(code)))
      this.collector.addRequest({ auditId, at, user: head.user }, access);
    return true;
  }
}

/** Neither cut off, nor cut off with the next event written straight after it. */
function isWhole(line: string, headEnd: number): boolean {
  const end = line.endsWith('\r') ? line.length - 1 : line.length;
  return (line.endsWith('"}}', end) || line.endsWith('Z"}', end)) && !line.includes(EVENT_START, headEnd);
}

function timeAfterBodies(line: string): string {
  const start = line.lastIndexOf(TIME_KEY) + TIME_KEY.length;
  return line.slice(start, start + TIME_LENGTH);
}

function detached(text: string): string {
  return Buffer.from(text).toString();
}
