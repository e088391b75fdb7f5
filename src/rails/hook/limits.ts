import { MiB } from '../../core/limits.js';

export const MAX_PAYLOAD_BYTES = 16 * MiB;
/** The time-out that `init` gives each client. In most of them a hook that passes it lets the action through. */
export const CLIENT_TIMEOUT_SECONDS = 30;
/** By then the hook refuses whatever it has not judged. */
export const DEADLINE_MS = 9_000;
export const MAX_SCANNED_CHARACTERS = 2_000_000;
export const SUMMARY_LENGTH = 200;
/** A person must see what they decide on, so more is kept of an action with hits. */
export const FULL_SUMMARY_LENGTH = 2_000;
export const MAX_RECORDED_HITS = 50;
/** How soon a second hook must deliver the same call for it to count as one. */
export const REDELIVERY_MS = 60_000;
export const FAULT_DEADLINE_MS = 500;
/** How long after a deadline the process is killed, if it has not answered. */
export const LAST_RESORT_GRACE_MS = 3_000;
export const MAX_RECORDS_BYTES = 8 * MiB;
