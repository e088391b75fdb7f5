import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { toBollardError } from './errors.js';

/** The path itself, or the files under it in sorted order. Hidden names and linked folders are left out. */
export function listFiles(path: string, wanted: (name: string) => boolean = () => true): string[] {
  try {
    return path !== '-' && statSync(path).isDirectory() ? filesUnder(path, wanted) : [path];
  } catch (error) {
    throw toBollardError(error);
  }
}

function filesUnder(folder: string, wanted: (name: string) => boolean): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.'))
    .sort((one, other) => (one.name < other.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return filesUnder(path, wanted);
      return wanted(entry.name) ? path : [];
    });
}
