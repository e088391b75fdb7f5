// Results go to stdout; progress, warnings and errors go to stderr.
import picocolors from 'picocolors';
import { formatError, toBollardError } from '../core/errors.js';
import { oneLine } from '../core/escape.js';
import { Exit, worstExit, type ExitCode } from '../core/exit.js';
import { maskSecrets } from '../secrets/index.js';

export const colors = picocolors.createColors(process.stdout.isTTY === true && !process.env.NO_COLOR);

let progressShown = false;

export function print(text = ''): void {
  clearProgress();
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

export function printJsonLine(value: unknown): void {
  print(JSON.stringify(value));
}

/** A remark for the person, kept out of the results. */
export function note(text: string): void {
  clearProgress();
  process.stderr.write(`${text}\n`);
}

export function warn(text: string): void {
  note(`warning: ${oneLine(maskSecrets(text))}`);
}

/** Prints an error and makes the exit code 2. The command may go on with its other input. */
export function reportError(thrown: unknown): void {
  const error = toBollardError(thrown);
  note(maskSecrets(formatError(error)));
  if (process.env.BOLLARD_DEBUG) note(maskSecrets((error.cause instanceof Error ? error.cause : error).stack ?? ''));
  raiseExitCode(Exit.undecided);
}

export function raiseExitCode(code: ExitCode): void {
  process.exitCode = worstExit([code, (process.exitCode ?? Exit.passed) as ExitCode]);
}

/** One line on a terminal, replaced by whatever is printed next. */
export function showProgress(text: string): void {
  if (!process.stderr.isTTY) return;
  process.stderr.write(`\r\x1b[K${oneLine(text, (process.stderr.columns || 80) - 1)}`);
  progressShown = true;
}

export function clearProgress(): void {
  if (progressShown) process.stderr.write('\r\x1b[K');
  progressShown = false;
}
