import {
  closeSync,
  existsSync,
  fchmodSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { toBollardError } from './errors.js';
import { makeFolder } from './make-folder.js';

/** Replaces a file whole or not at all, making its folder. An existing file keeps its mode, and a link its target. */
export function writeFileAtomic(file: string, content: string | Uint8Array, mode?: number): void {
  let draft: string | undefined;
  let removeNewFolders: (() => void) | undefined;
  try {
    const exists = existsSync(file);
    // Renaming over /dev/stdout or a FIFO would replace it.
    if (exists && !statSync(file).isFile()) return writeFileSync(file, content);
    const target = exists ? realpathSync(file) : file;
    removeNewFolders = makeFolder(dirname(target));
    const name = `${target}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
    const keptMode = mode ?? (exists ? statSync(target).mode : undefined);
    const descriptor = openSync(name, 'wx', keptMode);
    draft = name;
    try {
      // The umask narrows the mode that `open` is given.
      if (keptMode !== undefined) fchmodSync(descriptor, keptMode);
      writeFileSync(descriptor, content);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(draft, target);
  } catch (error) {
    if (draft !== undefined) rmSync(draft, { force: true });
    removeNewFolders?.();
    throw toBollardError(error, file);
  }
}
