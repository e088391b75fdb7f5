import { KiB, MiB } from '../core/limits.js';

/** What one command may spend, unless its flags say otherwise. */
export const DEFAULT_LIMITS = {
  maxCalls: 1000,
  maxTokens: 5_000_000,
  maxCost: 5,
  maxSeconds: 7200,
  timeout: 120,
  retries: 1,
  replyTokens: 8192,
};

export const MAX_RESPONSE_BYTES = 256 * KiB;
export const MAX_RECORDING_BYTES = 128 * MiB;

/** What a provider adds to a request's own bytes, at most. */
export const INPUT_OVERHEAD_TOKENS = 256;

/** A long text is shown to the model in parts of about this many characters. */
export const PART_LENGTH = 24_000;
