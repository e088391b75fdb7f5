// The databases' faults, in plain words.
import { BollardError, errorCode, errorMessage, isBollardError, toBollardError } from '../core/errors.js';

const FAULTS: [codes: RegExp, cause: string, advice: string][] = [
  [/^(?:SQLITE_FULL|53100)$/, 'the disk is full', 'Free some space, then run the command again.'],
  [/^SQLITE_(?:NOTADB|CORRUPT)/, 'the store is damaged, or is not a store', 'Restore it, or choose another folder.'],
  [/^SQLITE_(?:READONLY|CANTOPEN)/, 'the store cannot be written', 'Change its permissions, or choose another folder.'],
  [/^SQLITE_IOERR/, 'the disk refused a read or a write', 'Check its free space and limits, then try again.'],
  [/^SQLITE_BUSY/, 'another process is holding the store', 'Wait for it to finish, then try again.'],
  [
    /^(?:ECONN|ENOTFOUND|EAI_|ETIMEDOUT|57P0)/,
    'PostgreSQL cannot be reached',
    'Check the URL, and that it is running.',
  ],
  [/^(?:28...|3D000|42501)$/, 'PostgreSQL refused the connection', 'Check the user, its rights and the database.'],
];

export function storeError(error: unknown, label: string): BollardError {
  if (isBollardError(error)) return error;
  const [, cause, advice] = FAULTS.find(([codes]) => codes.test(faultCodeOf(error))) ?? [];
  if (!cause) return toBollardError(error, label);
  return new BollardError(`${cause} (${errorMessage(error) || errorCode(error)})`, {
    file: label,
    advice,
    cause: error,
  });
}

const SQLITE_CODES: Record<number, string> = { 5: 'BUSY', 8: 'READONLY', 10: 'IOERR', 11: 'CORRUPT', 14: 'CANTOPEN' };

/** libsql has no name for some of SQLite's extended codes. Their low byte is the kind of fault. */
function faultCodeOf(error: unknown): string {
  const code = errorCode(error) ?? '';
  const extended = /^UNKNOWN_SQLITE_ERROR_(\d+)$/.exec(code)?.[1];
  return extended ? `SQLITE_${SQLITE_CODES[Number(extended) & 0xff] ?? extended}` : code;
}
