import { MiB } from '../../core/limits.js';

/** One event, or one message that wraps events. A request to the API server is at most 3 MiB. */
export const MAX_RECORD_BYTES = 32 * MiB;
/** What an HTTP body, or a compressed message inside a record, may inflate to. */
export const MAX_INFLATED_BYTES = 64 * MiB;
/** Past the first bytes, a gzip file that inflates by more than this is taken for a bomb. */
export const MAX_GZIP_RATIO = 300;
export const GZIP_GRACE_BYTES = 16 * MiB;
export const MAX_WRAPPINGS = 10;
/** Further unreadable lines of a file are counted in one last error. */
export const MAX_ERRORS_PER_FILE = 20;
/** A file with more unreadable records than this is not an audit log, and the rest of it is not read. */
export const MAX_FAULTS_PER_FILE = 10_000;
/** How many callers are remembered, to spare parsing and reporting them again. */
export const MAX_CACHED_CALLERS = 20_000;
/** The events of a caller with a longer `user` field are parsed in full. */
export const MAX_CACHED_CALLER_LENGTH = 2048;
