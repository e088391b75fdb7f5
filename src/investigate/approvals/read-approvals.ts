import { BollardError, toBollardError } from '../../core/errors.js';
import { tooMany } from '../../core/limits.js';
import { listFiles } from '../../core/list-files.js';
import { readText } from '../../core/read-file.js';
import { maskSecrets } from '../../secrets/index.js';
import type { Approval, UnreadApproval } from './approval.js';
import { MAX_APPROVALS_FILE_BYTES, MAX_BROKEN_ROWS, MAX_MENTIONS } from './limits.js';
import { FieldError, readRow } from './read-row.js';
import { readRows, type LocatedRow } from './tables.js';

export interface ApprovalSet {
  /** Each error leaves an unread approval here, so that what it may cover stays unresolved. */
  approvals: Approval[];
  errors: BollardError[];
}

const EXPORT_FILE = /\.(?:ya?ml|jsonl?|[ct]sv)$/i;
const NOT_USED = 'This approval was not used, so the change that it may cover is unresolved.';

/** Reads a YAML, JSON or CSV file, or a folder of them. It never throws for bad input. */
export function readApprovals(path: string): ApprovalSet {
  try {
    const files = listFiles(path, (name) => EXPORT_FILE.test(name));
    if (files.length > 0) return joined(files.map(readFile));
    const advice = 'Check the path. To say that nothing is approved, leave out --approvals.';
    return unread(new BollardError('this folder has no YAML, JSON or CSV files', { file: path, advice }), '');
  } catch (error) {
    return unread(toBollardError(error, path));
  }
}

export function parseApprovals(text: string, file: string): ApprovalSet {
  try {
    const sets: ApprovalSet[] = [];
    let broken = 0;
    for (const row of readRows(text, file)) {
      const set = readLocatedRow(row);
      broken += set.errors.length;
      if (broken > MAX_BROKEN_ROWS)
        throw tooMany(file, MAX_BROKEN_ROWS, `rows with faults (${set.errors[0]?.message})`);
      sets.push(set);
    }
    return joined(sets);
  } catch (error) {
    return unread(toBollardError(error, file), text);
  }
}

function readFile(file: string): ApprovalSet {
  try {
    return parseApprovals(readText(file, MAX_APPROVALS_FILE_BYTES), file);
  } catch (error) {
    return unread(toBollardError(error, file));
  }
}

function readLocatedRow(located: LocatedRow): ApprovalSet {
  try {
    return { approvals: [readRow(located.row)], errors: [] };
  } catch (error) {
    if (!(error instanceof FieldError)) throw error;
    const fault = new BollardError(error.message, {
      ...located.locate(error.field),
      advice: `${NOT_USED}\n${error.advice}`,
    });
    const { resource, name } = located.row;
    return unread(fault, resource || name ? JSON.stringify([resource?.value, name?.value]) : undefined);
  }
}

function unread(error: BollardError, text?: string): ApprovalSet {
  const approval: UnreadApproval = { problem: maskSecrets(error.message) };
  const words = text === undefined ? undefined : [...new Set(maskSecrets(text).match(/[\w.:@-]+/g))];
  if (words && words.length <= MAX_MENTIONS) approval.mentions = words;
  return { approvals: [approval], errors: [error] };
}

function joined(sets: ApprovalSet[]): ApprovalSet {
  return { approvals: sets.flatMap(({ approvals }) => approvals), errors: sets.flatMap(({ errors }) => errors) };
}
