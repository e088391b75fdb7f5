import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../core/errors.js';
import { MiB } from '../../core/limits.js';
import { readText } from '../../core/read-file.js';
import type { Project } from './rule.js';

/** A project on disk. What cannot be read counts as absent, which at worst costs a warning. */
export function projectAt(root: string): Project {
  return {
    read: (path) => attempt(() => readText(join(root, path), MiB)),
    list: (folder) => attempt(() => readdirSync(join(root, folder))) ?? [],
  };
}
