import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** Where Bollard keeps one user's ledgers, caches and default store. */
export function bollardHome(env: NodeJS.ProcessEnv = process.env): string {
  return env.BOLLARD_HOME ? resolve(env.BOLLARD_HOME) : join(env.HOME || homedir(), '.bollard');
}

/** Holds only what can be made again. It includes compiled code, so the rails guard it as they guard the ledger. */
export function cacheFolder(env: NodeJS.ProcessEnv = process.env): string {
  return join(bollardHome(env), 'cache');
}
