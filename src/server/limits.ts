import { KiB, MiB } from '../core/limits.js';

/** An audit delivery, both as sent and after decompression. Firehose sends up to 64 MiB. */
export const DEFAULT_MAX_BODY_MIB = 64;
/** Every other request's body. */
export const MAX_FORM_BYTES = 64 * KiB;
/** Bodies held in memory at once. Past it, a sender gets 429. */
export const MAX_BYTES_IN_FLIGHT = 128 * MiB;
/** Writes without a result. Past it, a sender gets 429. An API server gives up after five tries, so it is high. */
export const DEFAULT_MAX_BACKLOG = 100_000;
export const MAX_PAGE_SIZE = 500;
export const MAX_CONFIG_BYTES = 4 * MiB;
export const MAX_KEY_FILE_BYTES = MiB;
