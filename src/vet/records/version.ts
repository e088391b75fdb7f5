import { BollardError } from '../../core/errors.js';
import { isRecord } from '../../core/values.js';

export function refuseNewerVersion(value: unknown, known: number, file: string): void {
  if (!isRecord(value) || typeof value.version !== 'number' || value.version <= known) return;
  throw new BollardError(`written in version ${value.version} of its format, and this Bollard reads ${known}`, {
    file,
    advice: 'The file was left as it is. Upgrade Bollard.',
  });
}
