import { MiB } from '../../core/limits.js';

export const MAX_SETTINGS_BYTES = 4 * MiB;
