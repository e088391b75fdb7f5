// A timer cannot interrupt a loop, but the time-out of a script can.
import { runInThisContext } from 'node:vm';
import { BollardError, errorCode } from '../../core/errors.js';
import { LAST_RESORT_GRACE_MS } from './limits.js';

const ENTRY = 'bollard.deadline';

const LAST_RESORT = `setTimeout(() => {
  require('node:fs').writeSync(2, 'BLOCKED:safety-rail hook-fault: judging it took too long.\\n');
  process.kill(process.pid, 'SIGKILL');
}, require('node:worker_threads').workerData - Date.now());`;

/**
 * Rejects if `work` has not finished by the deadline, even if it never yields.
 * That watchdog covers it up to its first wait for real I/O. From there on a timer does, and behind the timer a thread.
 */
export function withDeadline<Result>(deadline: number, work: () => Result | Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timedOut = (): void =>
      reject(new BollardError('judging it took too long', { advice: 'Split it into smaller, plainer steps.' }));
    let isWaiting = true;
    const start = (): void => {
      const finished = Promise.resolve().then(work);
      finished.finally(() => (isWaiting = false)).then(resolve, reject);
      runPendingPromises();
      if (!isWaiting) return;
      setTimeout(timedOut, remaining());
      killAt(deadline + LAST_RESORT_GRACE_MS);
    };
    const remaining = (): number => Math.max(deadline - Date.now(), 1);
    // Promises cannot be run from within a promise's callback, where our caller may be.
    setImmediate(() => {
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

/** The launcher turns the signal into a refusal. A thread is slow to start, so only a call that waits for I/O gets one. */
function killAt(time: number): void {
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  new Worker(LAST_RESORT, { eval: true, workerData: time }).unref();
}

// Otherwise they would run after the script has returned, and its watchdog has gone.
function runPendingPromises(): void {
  (process as { _tickCallback?: () => void })._tickCallback?.();
}
