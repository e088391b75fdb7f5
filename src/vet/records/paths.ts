import { existsSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { projectFolders } from '../input/installed.js';

export const WAIVERS_FILE = '.bollard/waivers.yaml';
export const LOCK_FILE = '.bollard/skills.lock';

/** The nearest such file up to the repository's root, or else where a new one belongs. */
export function recordPath(name: string, cwd: string): string {
  const candidates = projectFolders(cwd).map((folder) => join(folder, name));
  return candidates.find((file) => existsSync(file)) ?? candidates.at(-1) ?? name;
}

export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}

/** A name for a result's path that is the same on every machine and from every folder. */
export function portablePath(path: string, root: string, home?: string): string {
  if (/^[^/\\]{2,}:/.test(path)) return path;
  const fromHome = home !== undefined && !isInside(root, path) && isInside(home, path);
  const route = fromHome ? join('~', relative(home, path)) : relative(root, resolve(path));
  return route.split(sep).join('/') || '.';
}
