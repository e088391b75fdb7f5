import { MiB } from '../../core/limits.js';

/** A larger file's content is unknown to the rules, and a larger script is refused. */
export const MAX_FILE_BYTES = 4 * MiB;
/** What replacing every occurrence of a text may make of a file. */
export const MAX_EDITED_LENGTH = 16 * MiB;
/** Files that one action touches, counting what lies in the folders that it copies or deletes. */
export const MAX_TOUCHED_FILES = 20_000;
export const MAX_HITS_OF_A_RULE = 200;
export const MAX_QUOTE_LENGTH = 200;
export const MAX_LINKS_FOLLOWED = 40;
export const MAX_GIT_QUESTIONS = 100;
export const MAX_KUBECTL_WRITES = 50;
export const GIT_TIMEOUT_MS = 2000;
