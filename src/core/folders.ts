import { posix } from 'node:path';

/** The folder itself, then each one above it. */
export function* ancestors(folder: string): Generator<string> {
  for (let at = folder; ; at = posix.dirname(at)) {
    yield at;
    if (posix.dirname(at) === at) return;
  }
}

/** The file's folder and each one above it, ending with `.`. */
export function foldersAbove(path: string): string[] {
  return [...ancestors(posix.dirname(path))];
}
