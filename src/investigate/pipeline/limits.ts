import { MiB } from '../../core/limits.js';

export const MAX_POLICY_BYTES = MiB;

/** Of one user's identical requests in one span of time, so many are kept. Controllers repeat theirs without end. */
export const KEPT_REPEATS = 20;
export const REPEAT_SPAN_MS = 10 * 60_000;

/** How far the search for use and revocation goes, for one result. Past these it says `follow_up_complete: false`. */
export const FOLLOWED_SUBJECTS = 50;
export const FOLLOWED_DELIVERIES = 2000;
export const FOLLOWED_LOSSES = 100;
export const LISTED_MEMBERS = 100;
