import { MiB } from '../../core/limits.js';

export const MAX_POLICY_BYTES = MiB;

/** Of one user's identical requests in one span of time, so many are kept. Controllers repeat theirs without end. */
export const KEPT_REPEATS = 20;
/** Times that agree this far are in the same ten minutes. */
export const REPEAT_SPAN = 'YYYY-MM-DDThh:m';

/** How far the search for use and revocation goes, for one result. Past these it says `follow_up_complete: false`. */
export const FOLLOWED_SUBJECTS = 50;
export const FOLLOWED_ROWS = 500;
export const FOLLOWED_LOSSES = 100;
export const LISTED_MEMBERS = 100;
