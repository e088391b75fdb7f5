import { codeFrame } from './code-frame.js';
import { printable } from './escape.js';

/** Where an error is, and what to do about it. Lines and columns count from 1. */
export interface ErrorDetails {
  file?: string;
  line?: number;
  column?: number;
  /** How many characters to underline, from `column`. */
  length?: number;
  /** The text of the line. */
  excerpt?: string;
  /** What it meant for the result, and what to do next. */
  advice?: string;
  cause?: unknown;
}

/** A problem that the user can mend: bad input, a limit, a missing file. */
export class BollardError extends Error {
  override readonly name = 'BollardError';

  constructor(
    message: string,
    readonly details: ErrorDetails = {},
  ) {
    super(message, { cause: details.cause });
  }
}

// By name, because each bundle has its own copy of the class.
export function isBollardError(error: unknown): error is BollardError {
  return error instanceof Error && error.name === 'BollardError';
}

/** The `code` of a system error, such as ENOENT. */
export function errorCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null | undefined)?.code;
  return typeof code === 'string' ? code : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const SYSTEM_ERRORS: Record<string, [cause: string, advice: string]> = {
  ENOENT: ['no such file or folder', 'Check the path.'],
  ENOTDIR: ['part of the path is a file, not a folder', 'Check the path.'],
  EEXIST: ['something else already has this name', 'Choose another path.'],
  EISDIR: ['this is a folder, and a file is needed', 'Name a file inside it.'],
  EACCES: ['permission denied', 'Change its permissions, or choose another path.'],
  EPERM: ['permission denied', 'Change its permissions, or choose another path.'],
  EROFS: ['the file system is read-only', 'Choose a writable path. BOLLARD_HOME moves what Bollard keeps for itself.'],
  ENOSPC: ['the disk is full', 'Free some space, then run the command again.'],
  EDQUOT: ['the disk quota is used up', 'Free some space, then run the command again.'],
  EFBIG: ['the file would pass the size limit of this process', 'Raise the limit, then run the command again.'],
  ELOOP: ['symbolic links form a loop', 'Remove one of the links.'],
  ENAMETOOLONG: ['the name is too long', 'Choose a shorter path.'],
};

/** Any thrown value as a BollardError, with a system error put in plain words. */
export function toBollardError(error: unknown, file?: string): BollardError {
  if (isBollardError(error)) return error;
  const where = file ?? (error as { path?: string } | null | undefined)?.path;
  const known = SYSTEM_ERRORS[errorCode(error) ?? ''];
  if (known) return new BollardError(known[0], { file: where, advice: known[1], cause: error });
  if (error instanceof RangeError && /call stack|Invalid (?:string|array) length/.test(error.message)) {
    const advice = 'Nothing was decided. Split it, or leave out what is not needed.';
    return new BollardError('the input is too large or too deeply nested', { file: where, advice, cause: error });
  }
  return new BollardError(`unexpected fault: ${errorMessage(error)}`, {
    file: where,
    advice: 'Nothing was decided. Set BOLLARD_DEBUG=1 for a stack trace to report.',
    cause: error,
  });
}

/** `file:line: cause`, on one line. */
export function errorHeadline({ message, details: { file, line } }: BollardError): string {
  const place = [file, line].filter((part) => part !== undefined).join(':');
  return printable(place ? `${place}: ${message}` : message);
}

/** The headline, the offending line and the advice. The caller masks secrets. */
export function formatError(error: BollardError, label = 'error'): string {
  const { line, column, length, excerpt, advice } = error.details;
  const frame = excerpt !== undefined && line !== undefined ? codeFrame({ line, text: excerpt, column, length }) : '';
  return [`${label}: ${errorHeadline(error)}`, frame, advice && printable(advice)].filter(Boolean).join('\n\n');
}

/** Undefined where `work` throws: for what is only a help, or whose absence the caller deals with. */
export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
