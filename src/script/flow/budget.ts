// Reading is synchronous, so one meter serves every function that does work in proportion to its input.
import { BASE_STEPS, MAX_STEPS, STEPS_PER_CHARACTER } from '../limits.js';

export class LimitReached extends Error {}

let stepsLeft = Infinity;

export function spend(steps: number): void {
  stepsLeft -= steps;
  if (stepsLeft < 0) throw new LimitReached('following its data takes too many steps');
}

/** Throws LimitReached when the work passes what a script of this length is allowed. */
export function withBudget(length: number, work: () => void): void {
  const outer = stepsLeft;
  stepsLeft = Math.min(BASE_STEPS + STEPS_PER_CHARACTER * length, MAX_STEPS);
  try {
    work();
  } finally {
    stepsLeft = outer;
  }
}
