// Paths as text. Nothing here looks at a disk.
import { posix } from 'node:path';
import { HOLE } from './value.js';

/** `..` is kept, since only the file system can tell where it leads after a link. */
export function joinPath(cwd: string, path: string, home: string): string {
  const expanded = path === '~' || path.startsWith('~/') ? home + path.slice(1) : path;
  const whole = isRooted(expanded) ? expanded : `${cwd}/${expanded}`;
  const parts = whole.split('/').filter((part) => part !== '' && part !== '.');
  return whole.startsWith('/') ? `/${parts.join('/')}` : parts.join('/') || '.';
}

function isRooted(path: string): boolean {
  return /^(?:[/~]|[A-Za-z]:\/)/.test(path) || path.startsWith(HOLE);
}

export function collapseDots(path: string): string {
  return path.includes('..') && !path.includes(HOLE) && !path.startsWith('~') ? posix.normalize(path) : path;
}

export const baseName = (path: string): string => posix.basename(path);
export const folderName = (path: string): string => posix.dirname(path);

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}
