import { pino, destination, stdTimeFunctions, type Logger } from 'pino';
import { errorHeadline, errorMessage, isBollardError } from '../core/errors.js';
import { maskDeep } from '../secrets/index.js';

export type { Logger };

/** JSON lines on stderr. Messages are our own words, and whatever came from outside goes in fields, which are masked. */
export function createLog(level = 'info'): Logger {
  return pino(
    {
      level,
      base: { pid: process.pid },
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }), log: maskDeep },
    },
    destination({ dest: process.stderr.fd, sync: true }),
  );
}

/** An error as log fields. */
export function faultOf(error: unknown): { error: string } {
  if (isBollardError(error)) return { error: errorHeadline(error) };
  const cause = error instanceof Error && error.cause ? ` (${errorMessage(error.cause)})` : '';
  return { error: errorMessage(error) + cause };
}
