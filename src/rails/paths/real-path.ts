import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { posix } from 'node:path';
import { attempt } from '../../core/errors.js';
import { MAX_LINKS_FOLLOWED } from '../engine/limits.js';

const NO_LINKS: ReadonlyMap<string, string> = new Map();

/**
 * Where a path leads, whether or not it exists: a link to a missing file is followed too, since writing makes that file.
 * `newLinks` are those that the command itself has made by then.
 */
export function realPath(path: string, newLinks = NO_LINKS): string {
  if (isDevice(path) && !path.includes('..')) return path;
  if (newLinks.size === 0 && !path.includes('..') && existsSync(path))
    return realpathSync.native(path).replaceAll('\\', '/');
  const [top = '', ...parts] = path.replaceAll(process.platform === 'win32' ? '\\' : '/', '/').split('/');
  const rest = parts.reverse();
  let [reached, followed] = [`${top}/`, 0];
  for (let name = rest.pop(); name !== undefined; name = rest.pop()) {
    const next = posix.join(reached, name);
    const target = followed < MAX_LINKS_FOLLOWED ? (newLinks.get(next) ?? linkTarget(next)) : undefined;
    if (target === undefined) reached = next;
    else {
      followed++;
      if (target.startsWith('/')) reached = `${top}/`;
      rest.push(...target.split('/').reverse());
    }
  }
  return reached;
}

function isDevice(path: string): boolean {
  return (path.startsWith('/dev/') || path.startsWith('/proc/')) && !/^\/\w+\/self\/(?:cwd|root)/.test(path);
}

function linkTarget(path: string): string | undefined {
  return attempt(() => (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined));
}
