import { setTimeout } from 'node:timers/promises';
import { faultOf, type Logger } from './log.js';

export type Stop = () => Promise<void>;

/** Runs a chore now and after each pause. A fault is logged once for as long as it lasts, and the chore goes on. */
export function repeat(name: string, pauseMs: number, log: Logger, chore: () => Promise<void>): Stop {
  const stopping = new AbortController();
  let lastFault: string | undefined;
  const loop = async (): Promise<void> => {
    while (!stopping.signal.aborted) {
      try {
        await chore();
        lastFault = undefined;
      } catch (error) {
        const fault = faultOf(error);
        if (fault.error !== lastFault) log.error({ chore: name, ...fault }, 'a chore failed and will be tried again');
        lastFault = fault.error;
      }
      await setTimeout(pauseMs, undefined, { signal: stopping.signal }).catch(() => undefined);
    }
  };
  const finished = loop();
  return () => {
    stopping.abort();
    return finished;
  };
}
