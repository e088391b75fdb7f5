import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { toBollardError } from '../../core/errors.js';
import { KiB } from '../../core/limits.js';
import { memoise } from '../../core/memoise.js';
import type { AuditBatch, SensitiveRequest } from './events.js';
import { packRequests, unpackRequests, type Caller } from './packed-requests.js';

// Small enough to be written before the garbage collector takes it for long-lived.
const PAGE_LENGTH = 32 * KiB;
const REQUESTS_PER_READING = 5000;

/**
 * Holds requests on disk until the end of a log shows who gained access. Few callers did, so few are parsed again.
 * The file has no name from the start: nobody else can open it, and a killed run leaves nothing behind.
 */
export class RequestSpool {
  private readonly pageSizes: number[] = [];
  /** The page that is not on disk yet. */
  private page = '';
  private descriptor?: number;

  add({ requests, packedRequests = '' }: Pick<AuditBatch, 'requests' | 'packedRequests'>): void {
    this.page += packRequests(requests) + packedRequests;
    if (this.page.length >= PAGE_LENGTH) this.flush();
  }

  /** The wanted callers' requests, some at a time. */
  *drain(isWanted: (caller: Caller) => boolean): Generator<SensitiveRequest[]> {
    const choose = memoise((json): { wanted?: Caller } => {
      const caller = JSON.parse(json) as Caller;
      return isWanted(caller) ? { wanted: caller } : {};
    });
    let requests: SensitiveRequest[] = [];
    for (const page of this.pages()) {
      for (const request of unpackRequests(page, (json) => choose(json).wanted)) requests.push(request);
      if (requests.length < REQUESTS_PER_READING) continue;
      yield requests;
      requests = [];
    }
    yield requests;
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
  }

  private flush(): void {
    try {
      writeFileSync((this.descriptor ??= openNamelessFile()), this.page);
    } catch (error) {
      throw toBollardError(error, tmpdir());
    }
    this.pageSizes.push(Buffer.byteLength(this.page));
    this.page = '';
  }

  private *pages(): Generator<string> {
    let position = 0;
    let buffer = Buffer.alloc(0);
    for (const size of this.pageSizes) {
      if (buffer.length < size) buffer = Buffer.allocUnsafe(size);
      position += readSync(this.descriptor ?? -1, buffer, 0, size, position);
      yield buffer.toString('utf8', 0, size);
    }
    yield this.page;
  }
}

function openNamelessFile(): number {
  const folder = mkdtempSync(join(tmpdir(), 'bollard-'));
  try {
    return openSync(join(folder, 'requests'), 'w+', 0o600);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
