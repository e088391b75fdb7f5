import { join, resolve } from 'node:path';

export function userHome(env: NodeJS.ProcessEnv): string {
  // Not imported, since every call of the hook would wait for it to load.
  return env.HOME || process.getBuiltinModule('node:os').homedir();
}

/** Where Bollard keeps one user's ledgers, caches and default store. */
export function bollardHome(env: NodeJS.ProcessEnv = process.env): string {
  return env.BOLLARD_HOME ? resolve(env.BOLLARD_HOME) : join(userHome(env), '.bollard');
}

/** Holds only what can be made again. It includes compiled code, so the rails guard it as they guard the ledger. */
export function cacheFolder(env: NodeJS.ProcessEnv = process.env): string {
  return join(bollardHome(env), 'cache');
}
