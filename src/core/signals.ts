import { setImmediate } from 'node:timers/promises';

const PAUSE_EVERY_MS = 50;
let pausedAt = 0;

/** Node hears Ctrl-C only between turns of its event loop, so work that never waits must pause for it. */
export async function pauseForSignals(): Promise<void> {
  // One immediate can run before the loop next polls for signals.
  await setImmediate();
  await setImmediate();
  pausedAt = Date.now();
}

/** The same, cheap enough for each round of a loop. */
export async function pauseNowAndThen(): Promise<void> {
  if (Date.now() - pausedAt > PAUSE_EVERY_MS) await pauseForSignals();
}
