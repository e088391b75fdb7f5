import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { MiB } from '../../core/limits.js';
import { readText } from '../../core/read-file.js';
import type { Project } from './rule.js';

/** A project on disk. What cannot be read counts as absent, which at worst costs a warning. */
export function projectAt(root: string): Project {
  return {
    read: (path) => unlessUnreadable(() => readText(join(root, path), MiB)),
    list: (folder) => unlessUnreadable(() => readdirSync(join(root, folder))) ?? [],
  };
}

function unlessUnreadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
