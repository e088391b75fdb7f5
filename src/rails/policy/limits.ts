import { KiB } from '../../core/limits.js';

export const MAX_POLICY_BYTES = 512 * KiB;
export const MAX_PATTERN_LENGTH = 512;
/** Glob matching backtracks, so its time grows with the power of the stars in one segment. */
export const MAX_STARS_IN_SEGMENT = 3;
export const MAX_GLOBSTARS = 3;
