import { lstatSync, readdirSync, readlinkSync, realpathSync, statSync, type Dirent } from 'node:fs';
import { join } from 'node:path';
import { toBollardError } from '../../core/errors.js';
import { readBytes } from '../../core/read-file.js';
import { LIMITS } from '../limits.js';
import { SKIPPED_FOLDERS, type Entries, type Entry } from './entry.js';

/** A folder's entries, shallowest first, so that a crowd of deep files cannot push the main ones past the limit. */
export function listFolder(root: string, maxEntries: number = LIMITS.filesPerSkill): Entries {
  const entries: Entries = new Map();
  const folders = [''];
  for (const [visited, folder] of folders.entries()) {
    try {
      if (entries.size + visited > maxEntries) {
        entries.set(folder, { kind: 'unreadable', reason: `past the limit of ${maxEntries} files` });
        break;
      }
      for (const child of childrenOf(join(root, folder))) {
        const path = folder ? `${folder}/${child.name}` : child.name;
        if (!child.isDirectory()) entries.set(path, entryAt(join(root, path)));
        else if (SKIPPED_FOLDERS.has(child.name)) entries.set(path, { kind: 'skipped' });
        else folders.push(path);
      }
    } catch (error) {
      entries.set(folder || '.', unreadable(error));
    }
  }
  return entries;
}

export function childrenOf(folder: string): Dirent[] {
  return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
}

export function entryAt(path: string): Entry {
  try {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return { kind: 'link', target: readlinkSync(path) };
    if (!stats.isFile()) return { kind: 'unreadable', reason: 'not a regular file' };
    return { kind: 'file', size: stats.size, read: () => readBytes(path, LIMITS.fileBytes) };
  } catch (error) {
    return unreadable(error);
  }
}

/** Dotfile managers install a skill's main file as a link. It is followed to Markdown, and to nothing else. */
export function mainEntryAt(path: string): Entry {
  try {
    const target = realpathSync(path);
    return entryAt(/\.md$/i.test(target) ? target : path);
  } catch (error) {
    return unreadable(error);
  }
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

function unreadable(error: unknown): Entry {
  return { kind: 'unreadable', reason: toBollardError(error).message };
}
