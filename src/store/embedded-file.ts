// The embedded store's file: making it, and reading it where nothing may be written.
import { accessSync, closeSync, constants, existsSync, openSync, rmSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { makeFolder } from '../core/make-folder.js';
import { STORE_FILE } from './locations.js';

export interface StoreFile {
  /** What SQLite opens. */
  address: string;
  readOnly: boolean;
  /** Takes back what was made for a store that then could not be written at all. */
  discardIfEmpty(): void;
}

/** With no folder, it is a temporary file that goes when it is closed. */
export function storeFileIn(folder: string | undefined): StoreFile {
  if (folder === undefined) return { address: '', readOnly: false, discardIfEmpty() {} };
  const file = resolve(folder, STORE_FILE);
  if (!existsSync(file)) return createFile(folder, file);
  const readOnly = !isWritable(folder) || !isWritable(file);
  return { address: readOnly ? readOnlyAddress(file) : file, readOnly, discardIfEmpty() {} };
}

// Opening it here gives a private mode, and errors that name their cause.
function createFile(folder: string, file: string): StoreFile {
  const removeNewFolders = makeFolder(folder, 0o700);
  closeSync(openSync(file, 'a', 0o600));
  const discardIfEmpty = (): void => {
    if (statSync(file, { throwIfNoEntry: false })?.size === 0) rmSync(file);
    removeNewFolders();
  };
  return { address: file, readOnly: false, discardIfEmpty };
}

/** SQLite cannot make its log here. With none, no process has the store open, and the file holds all of it. */
function readOnlyAddress(file: string): string {
  return `${pathToFileURL(file).href}?${existsSync(`${file}-wal`) ? 'mode=ro' : 'immutable=1'}`;
}

function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
