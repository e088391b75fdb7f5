import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { toBollardError } from '../../core/errors.js';
import type { Identity, SensitiveRequest } from './events.js';

// Small enough to be written before the garbage collector takes it for long-lived.
const REQUESTS_PER_PAGE = 500;
const REQUESTS_PER_READING = 5000;

export interface Caller {
  cluster: string;
  user: Identity;
}

type Packed = [
  caller: number,
  auditId: string,
  at: string,
  verb: string,
  group: string,
  resource: string,
  namespace: string,
  name: string,
];

/**
 * Holds requests on disk until the end of a log shows who gained access. Few callers did, so few are read again.
 * The file has no name from the start: nobody else can open it, and a killed run leaves nothing behind.
 */
export class RequestSpool {
  private readonly callers: Caller[] = [];
  private readonly callerNumbers = new Map<string, number>();
  /** A name is far quicker to look up than a whole caller. */
  private readonly latestByName = new Map<string, number>();
  private readonly pageSizes: number[] = [];
  /** The page that is not on disk yet, as the JSON of each addition's requests without the brackets around them. */
  private page: string[] = [];
  private requestsInPage = 0;
  private descriptor?: number;

  add(cluster: string, requests: readonly SensitiveRequest[]): void {
    if (requests.length === 0) return;
    const packed = requests.map((request) => pack(this.numberOf(cluster, request.user), request));
    this.page.push(JSON.stringify(packed).slice(1, -1));
    this.requestsInPage += packed.length;
    if (this.requestsInPage >= REQUESTS_PER_PAGE) this.flush();
  }

  /** The wanted callers' requests, some at a time, each with the cluster under which it was added. It can be read once. */
  *drain(isWanted: (caller: Caller) => boolean): Generator<(SensitiveRequest & Caller)[]> {
    const wanted = this.callers.map((caller) => isWanted(caller) && caller);
    try {
      if (!wanted.some(Boolean)) return;
      let requests: (SensitiveRequest & Caller)[] = [];
      for (const page of this.pages()) {
        for (const packed of JSON.parse(`[${page}]`) as Packed[]) {
          const caller = wanted[packed[0]];
          if (caller) requests.push(unpack(caller, packed));
        }
        if (requests.length < REQUESTS_PER_READING) continue;
        yield requests;
        requests = [];
      }
      yield requests;
    } finally {
      if (this.descriptor !== undefined) closeSync(this.descriptor);
    }
  }

  private numberOf(cluster: string, user: Identity): number {
    const latest = this.latestByName.get(user.username);
    if (latest !== undefined && isSameCaller({ cluster, user }, this.callers[latest])) return latest;
    const key = JSON.stringify([cluster, user]);
    const number = this.callerNumbers.get(key) ?? this.callers.push({ cluster, user }) - 1;
    this.callerNumbers.set(key, number);
    this.latestByName.set(user.username, number);
    return number;
  }

  private flush(): void {
    const bytes = Buffer.from(this.page.join());
    try {
      writeFileSync((this.descriptor ??= openNamelessFile()), bytes);
    } catch (error) {
      throw toBollardError(error, tmpdir());
    }
    this.pageSizes.push(bytes.length);
    this.page = [];
    this.requestsInPage = 0;
  }

  private *pages(): Generator<string> {
    let position = 0;
    for (const size of this.pageSizes) {
      const bytes = Buffer.allocUnsafe(size);
      position += readSync(this.descriptor ?? -1, bytes, 0, size, position);
      yield bytes.toString();
    }
    yield this.page.join();
  }
}

function isSameCaller({ cluster, user }: Caller, namesake: Caller | undefined): boolean {
  return (
    cluster === namesake?.cluster &&
    isSameList(user.groups, namesake.user.groups) &&
    isSameList(user.arns, namesake.user.arns)
  );
}

function isSameList(one: readonly string[] = [], other: readonly string[] = []): boolean {
  return one.length === other.length && one.every((item, index) => item === other[index]);
}

function pack(caller: number, request: SensitiveRequest): Packed {
  const { auditId, at, verb, group, resource, namespace = '', name = '' } = request;
  return [caller, auditId, at, verb, group, resource, namespace, name];
}

function unpack({ cluster, user }: Caller, packed: Packed): SensitiveRequest & Caller {
  const [, auditId, at, verb, group, resource, namespace, name] = packed;
  return {
    cluster,
    user,
    auditId,
    at,
    verb,
    group,
    resource,
    namespace: namespace || undefined,
    name: name || undefined,
  };
}

function openNamelessFile(): number {
  const folder = mkdtempSync(join(tmpdir(), 'bollard-'));
  try {
    return openSync(join(folder, 'requests'), 'w+', 0o600);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
