// Reading is synchronous, so one meter serves every function that does work in proportion to its input.
import { BASE_STEPS, MAX_STEPS, STEPS_PER_CHARACTER } from '../limits.js';

export class LimitReached extends Error {}

let stepsLeft = Infinity;
let reserve = 0;

/** Once this holds, what is left should be spent on covering the script, and not on detail. */
export const isRunningLow = (): boolean => stepsLeft < reserve;

export function spend(steps: number): void {
  stepsLeft -= steps;
  if (stepsLeft < 0) throw new LimitReached('following its data takes too many steps');
}

/** For more source that the script brings in. */
export function allowFor(length: number): void {
  stepsLeft += STEPS_PER_CHARACTER * length;
}

/** Throws LimitReached when the work passes what a script of this length is allowed. */
export function withBudget(length: number, work: () => void): void {
  const outer = { stepsLeft, reserve };
  stepsLeft = Math.min(BASE_STEPS + STEPS_PER_CHARACTER * length, MAX_STEPS);
  reserve = stepsLeft * 0.7;
  try {
    work();
  } finally {
    ({ stepsLeft, reserve } = outer);
  }
}
