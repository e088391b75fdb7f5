import { KiB, MiB } from '../../core/limits.js';

/** A file past one of these is reported as unread, and the other files are still checked. */
export const MAX_FILE_BYTES = 16 * MiB;
export const MAX_TOTAL_BYTES = 48 * MiB;

export const MAX_CHANGED_FILES = 50_000;
export const MAX_TASK_BYTES = MiB;
export const MAX_DECISION_BYTES = 4 * MiB;
export const MAX_AGENT_DEFINITION_LENGTH = 256 * KiB;
