import type { BollardError } from '../core/errors.js';
import type { Model } from '../model/index.js';
import type { VetResult } from './result.js';

export interface VetOptions {
  /** The least score that passes, from 0 to 1. Default 0.8. */
  threshold?: number;
  /** The path of a waivers file, or false for none. Default: the project's `.bollard/waivers.yaml`. */
  waivers?: string | false;
  /** The path of a lock file, or false for none. Default: the project's `.bollard/skills.lock`. */
  lock?: string | false;
  /** Records each skill that passes in the lock file. */
  updateLock?: boolean;
  /** A git ref. Findings that a skill already had there do not count. */
  base?: string;
  /** Adds every skill that the known agents would load on this machine. */
  installed?: boolean;
  /** Fetches the remote plugins that a marketplace lists. */
  fetch?: boolean;
  /** From `openModel`. It can add findings and lower scores. */
  model?: Model;
  /** How many threads to use. By default it follows the number of skills and of cores. */
  jobs?: number;
}

export interface VetReport {
  results: VetResult[];
  /** Inputs that gave no result. */
  problems: BollardError[];
}
