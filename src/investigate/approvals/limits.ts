import { KiB, MiB } from '../../core/limits.js';

export const MAX_APPROVALS_FILE_BYTES = 16 * MiB;
/** The parser that keeps each value's line reads about 0.4 MB a second. */
export const MAX_APPROVALS_YAML_BYTES = 2 * MiB;
/** Larger JSON is parsed the quick way, and its errors name no line. */
export const MAX_LOCATED_JSON_BYTES = 512 * KiB;
export const MAX_LINES = 1_000_000;
export const MAX_ROWS = 100_000;
/** With more rows that cannot be read, the file as a whole is unread. */
export const MAX_BROKEN_ROWS = 1000;
/** How far down a CSV file its header may be. */
export const MAX_TITLE_ROWS = 20;
/** An unreadable file with more distinct words than this may cover any change. */
export const MAX_MENTIONS = 10_000;
