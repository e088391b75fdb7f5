import { posix } from 'node:path';

/** The file's folder and each one above it, ending with `.`. */
export function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === posix.dirname(folder) ? [folder] : [folder, ...foldersAbove(folder)];
}
