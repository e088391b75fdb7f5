import { homedir } from 'node:os';
import { relative, sep } from 'node:path';
import { oneLine } from '../../core/escape.js';

/** A path as a person would type it from here. */
export function shownPath(path: string): string {
  if (path.startsWith(process.cwd() + sep)) return oneLine(relative(process.cwd(), path));
  return oneLine(path.startsWith(homedir() + sep) ? `~${path.slice(homedir().length)}` : path);
}
