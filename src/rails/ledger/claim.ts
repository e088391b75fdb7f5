// One writer at a time, in a way that a killed writer cannot jam.
//
// A claim is a file named for the version of the ledger that its holder will change. Nobody takes over an abandoned
// claim, which two processes could do at once: they compete for the next name instead.
import { readFileSync, statSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode } from '../../core/errors.js';
import { STALE_CLAIM_MS } from './limits.js';

export interface Claim {
  /** Abandoned claims are removed only once the ledger has moved on, when their names are of no use to anyone. */
  release(ledgerMoved: boolean): void;
}

/** Undefined while a living process holds the claim on this version. */
export function tryClaim(folder: string, version: number): Claim | undefined {
  const abandoned: string[] = [];
  for (;;) {
    const file = join(folder, `claim-${version}-${abandoned.length}`);
    if (createExclusively(file)) {
      return { release: (ledgerMoved) => (ledgerMoved ? [file, ...abandoned] : [file]).forEach(removeIfPresent) };
    }
    if (!isAbandoned(file)) return undefined;
    abandoned.push(file);
  }
}

function createExclusively(file: string): boolean {
  try {
    writeFileSync(file, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false;
    // With no room the file is made and stays empty, which would hold up the next writer.
    if (['ENOSPC', 'EDQUOT', 'EFBIG'].includes(errorCode(error) ?? '')) removeIfPresent(file);
    throw error;
  }
}

function isAbandoned(file: string): boolean {
  try {
    if (Date.now() - statSync(file).mtimeMs > STALE_CLAIM_MS) return true;
    const holder = readFileSync(file, 'utf8');
    // Read again, since the holder may have let go and exited in between.
    return holder !== '' && !isAlive(Number(holder)) && readFileSync(file, 'utf8') === holder;
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return false;
    throw error;
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) !== 'ESRCH';
  }
}

function removeIfPresent(file: string): void {
  try {
    unlinkSync(file);
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
  }
}
