import { BollardError } from './errors.js';

export const KiB = 1024;
export const MiB = 1024 * KiB;

export function formatBytes(bytes: number): string {
  if (bytes >= MiB) return `${Number((bytes / MiB).toFixed(1))} MiB`;
  return bytes >= KiB ? `${Number((bytes / KiB).toFixed(1))} KiB` : `${bytes} bytes`;
}

export function tooLarge(file: string, maxBytes: number): BollardError {
  return new BollardError(`larger than the limit of ${formatBytes(maxBytes)}`, {
    file,
    advice: 'It was not read. Split it, or leave out what is not needed.',
  });
}

export function tooMany(file: string, limit: number, what: string): BollardError {
  return new BollardError(`more than the limit of ${limit} ${what}`, {
    file,
    advice: 'It was not read to its end. Check that it is the right file, or split it.',
  });
}
