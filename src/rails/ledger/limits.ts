import { MiB } from '../../core/limits.js';

export const MAX_LEDGER_BYTES = 256 * MiB;
export const MAX_HEAD_BYTES = 16 * MiB;
/** Past this, the oldest item that does not halt the run leaves the queue. It stays in the ledger. */
export const MAX_OPEN_ITEMS = 100;
/** How many calls are remembered in order to recognise one that a second hook delivers. */
export const RECENT_CALLS = 12;
/** A writer holds its claim for about a millisecond. One this old was left by a process that we cannot see. */
export const STALE_CLAIM_MS = 8_000;
export const CLAIM_WAIT_MS = 12_000;
