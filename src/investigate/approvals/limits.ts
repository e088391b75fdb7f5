import { MiB } from '../../core/limits.js';

export const MAX_APPROVALS_FILE_BYTES = 16 * MiB;
/** The parser that keeps each value's line reads about 0.4 MB a second. */
export const MAX_APPROVALS_YAML_BYTES = 2 * MiB;
/** How far down a CSV file its header may be. */
export const MAX_TITLE_ROWS = 20;
/** An unreadable file with more distinct words than this may cover any change. */
export const MAX_MENTIONS = 10_000;
