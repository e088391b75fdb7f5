import { BollardError } from '../../core/errors.js';
import { maskSecrets } from '../../secrets/index.js';

const MAX_REASON_LENGTH = 4_000;

/** A `--why` as the ledger keeps it. */
export function recordedReason(why: string): string {
  const reason = maskSecrets(why).trim();
  if (reason === '')
    throw new BollardError('the reason is empty', { advice: 'Say why, for whoever reads the run later.' });
  if (reason.length <= MAX_REASON_LENGTH) return reason;
  throw new BollardError(`the reason is longer than ${MAX_REASON_LENGTH} characters`, {
    advice: 'Nothing was recorded. Shorten it.',
  });
}
