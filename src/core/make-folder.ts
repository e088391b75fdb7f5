import { mkdirSync, rmdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

/** Makes a folder and those above it. Returns the step that removes again each one that it made and is still empty. */
export function makeFolder(folder: string, mode?: number): () => void {
  const path = resolve(folder);
  const first = mkdirSync(path, { recursive: true, mode });
  return () => {
    for (let made = path; first !== undefined && made.length >= first.length; made = dirname(made)) removeIfEmpty(made);
  };
}

export function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // Something is in it.
  }
}
