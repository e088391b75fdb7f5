import { existsSync, lstatSync, readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { toBollardError } from '../../core/errors.js';
import { writeFileAtomic } from '../../core/write-file.js';
import type { FileChange } from './site.js';

/** Folders that `init` may have made, and that its undoing removes when they are empty. */
const HOOK_FOLDER = /^(?:\.(?:bollard|claude|codex|cursor|gemini|github|opencode)|hooks|plugins)$/;

/** Makes all the changes, or puts back those already made. */
export function applyChanges(changes: readonly FileChange[]): void {
  const made: [file: string, original: Buffer | undefined][] = [];
  try {
    for (const { file, before, after, mode } of changes) {
      if (before === after) continue;
      const original = before === undefined ? undefined : readFileSync(file);
      if (after === undefined) remove(file);
      else writeFileAtomic(file, keepsCrlf(file, original) ? after.replaceAll('\n', '\r\n') : after, mode);
      made.push([file, original]);
    }
  } catch (error) {
    for (const [file, original] of made.reverse()) {
      if (original) writeFileAtomic(file, original);
      else remove(file);
    }
    throw toBollardError(error);
  }
}

// A shell script does not run with CRLF line ends.
function keepsCrlf(file: string, original: Buffer | undefined): boolean {
  return /\.(?:json|ya?ml)$/.test(file) && original?.includes('\r') === true;
}

function remove(file: string): void {
  // A link belongs to whoever keeps their settings that way, so its target is emptied instead.
  if (file.endsWith('.json') && lstatSync(file).isSymbolicLink()) return writeFileAtomic(file, '{}\n');
  rmSync(file);
  for (let folder = dirname(file); isEmptyHookFolder(folder); folder = dirname(folder)) rmdirSync(folder);
}

function isEmptyHookFolder(folder: string): boolean {
  if (!HOOK_FOLDER.test(basename(folder)) || !existsSync(folder) || !lstatSync(folder).isDirectory()) return false;
  return readdirSync(folder).length === 0;
}
