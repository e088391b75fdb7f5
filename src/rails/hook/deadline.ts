// A timer cannot interrupt a loop, but the time-out of a script can.
import { runInThisContext } from 'node:vm';
import { BollardError, errorCode } from '../../core/errors.js';

const ENTRY = 'bollard.deadline';

/**
 * Rejects if `work` has not finished by the deadline, even if it never yields.
 * The watchdog covers it up to its first wait for real I/O. From there on only the timer does.
 */
export function withDeadline<Result>(deadline: number, work: () => Result | Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timedOut = (): void =>
      reject(new BollardError('judging it took too long', { advice: 'Split it into smaller, plainer steps.' }));
    const start = (): void => {
      Promise.resolve().then(work).then(resolve, reject);
      runPendingPromises();
    };
    const remaining = (): number => Math.max(deadline - Date.now(), 1);
    // Promises cannot be run from within a promise's callback, where our caller may be.
    setImmediate(() => {
      setTimeout(timedOut, remaining()).unref();
      try {
        Reflect.set(globalThis, Symbol.for(ENTRY), start);
        runInThisContext(`globalThis[Symbol.for('${ENTRY}')]()`, { timeout: remaining() });
      } catch (error) {
        if (errorCode(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
        timedOut();
      }
    });
  });
}

// Otherwise they would run after the script has returned, and its watchdog has gone.
function runPendingPromises(): void {
  (process as { _tickCallback?: () => void })._tickCallback?.();
}
