// Where the store is when nobody says.
import { randomBytes } from 'node:crypto';
import { accessSync, constants, existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { bollardHome } from '../core/home.js';

export const STORE_FILE = 'bollard.db';
const KEPT_FOR_MS = 7 * 24 * 3600 * 1000;

export function serviceStore(env: NodeJS.ProcessEnv = process.env): string {
  return join(bollardHome(env), 'store');
}

/**
 * A new place for one run of `investigate`, so that unrelated logs never share a history. Opening the store makes it.
 * Those unused for a week are removed. Undefined when the home cannot be written.
 */
export function newRunStore(env: NodeJS.ProcessEnv = process.env): string | undefined {
  try {
    mkdirSync(runsFolder(env), { recursive: true, mode: 0o700 });
    for (const folder of runStores(env)) if (isStale(folder)) rmSync(folder, { recursive: true, force: true });
    accessSync(runsFolder(env), constants.W_OK);
    return join(runsFolder(env), `${Date.now()}-${randomBytes(4).toString('hex')}`);
  } catch {
    return undefined;
  }
}

/** The stores in Bollard's home: the runs of `investigate`, newest first, and then the service's. */
export function defaultStores(env: NodeJS.ProcessEnv = process.env): string[] {
  return [...runStores(env), serviceStore(env)].filter((folder) => existsSync(join(folder, STORE_FILE)));
}

function runStores(env: NodeJS.ProcessEnv): string[] {
  const names = existsSync(runsFolder(env)) ? readdirSync(runsFolder(env)) : [];
  return names
    .sort()
    .reverse()
    .map((name) => join(runsFolder(env), name));
}

function runsFolder(env: NodeJS.ProcessEnv): string {
  return join(bollardHome(env), 'investigations');
}

function isStale(folder: string): boolean {
  const paths = [folder, ...readdirSync(folder).map((name) => join(folder, name))];
  return paths.every((path) => Date.now() - statSync(path).mtimeMs > KEPT_FOR_MS);
}
