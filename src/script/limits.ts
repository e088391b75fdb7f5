import { KiB } from '../core/limits.js';

/** In characters, for a script and for any text that it builds. */
export const MAX_SCRIPT_LENGTH = 512 * KiB;
export const MAX_LENGTH_AFTER_ERROR = 16 * KiB;
export const BASE_CHARACTERS_SCANNED = 5_000_000;
export const SCANS_PER_CHARACTER = 20;
export const MAX_NESTING = 600;
export const MAX_CALL_DEPTH = 48;

/** The work allowed for a script grows with its length, up to a ceiling, so reading takes linear time. */
export const BASE_STEPS = 100_000;
export const STEPS_PER_CHARACTER = 40;
export const MAX_STEPS = 3_000_000;

/** Past these, values are merged into one that is partly unknown. Their origins are kept. */
export const MAX_ALTERNATIVES = 16;
export const MAX_NESTED_ROUNDS = 512;

/** The script's own modules that are followed. Any others count as unknown libraries. */
export const MAX_MODULES = 8;
export const MAX_MODULES_LENGTH = 64 * KiB;
