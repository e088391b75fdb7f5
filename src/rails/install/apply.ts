import { existsSync, lstatSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { BollardError, toBollardError } from '../../core/errors.js';
import { writeFileAtomic } from '../../core/write-file.js';
import type { FileChange } from './site.js';

/** Folders that `init` may have made, and that its undoing removes when they are empty. */
const HOOK_FOLDER = /^(?:\.(?:bollard|claude|codex|cursor|gemini|github|opencode)|hooks|plugins)$/;

interface Original {
  file: string;
  /** Absent when there was no such file. */
  content?: Buffer;
  mode?: number;
}

/** Makes all the changes, or puts back those already made. */
export function applyChanges(changes: readonly FileChange[]): void {
  const changed: Original[] = [];
  try {
    for (const { file, before, after, mode } of changes) {
      if (before === after) continue;
      const original = before === undefined ? { file } : originalOf(file);
      if (after === undefined) remove(file);
      else writeFileAtomic(file, keepsCrlf(original) ? after.replaceAll('\n', '\r\n') : after, mode);
      changed.push(original);
    }
  } catch (thrown) {
    const { message, details } = toBollardError(thrown);
    const stuck = changed.toReversed().filter((original) => !putBack(original));
    const outcome =
      stuck.length === 0
        ? 'No file was changed.'
        : `These were changed, and could not be put back: ${stuck.map(({ file }) => file).join(', ')}.`;
    throw new BollardError(message, { ...details, advice: `${outcome} ${details.advice ?? ''}`.trimEnd() });
  }
}

function originalOf(file: string): Original {
  return { file, content: readFileSync(file), mode: statSync(file).mode };
}

function putBack({ file, content, mode }: Original): boolean {
  try {
    if (content) writeFileAtomic(file, content, mode);
    else remove(file);
    return true;
  } catch {
    return false;
  }
}

// A shell script does not run with CRLF line ends.
function keepsCrlf({ file, content }: Original): boolean {
  return /\.(?:json|ya?ml)$/.test(file) && content?.includes('\r') === true;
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
