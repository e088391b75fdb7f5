import { KiB, MiB } from '../../core/limits.js';

export const MAX_FILE_BYTES = 128 * KiB;
export const MAX_EVIDENCE_BYTES = 8 * KiB;
export const MAX_CONTEXT_BYTES = 64 * KiB;
export const MAX_RECORD_BYTES = 16 * MiB;

/** Combinations of group, resource, verb and name in one role. */
export const MAX_PERMISSIONS = 2048;
export const MAX_SUBMISSIONS = 100;
