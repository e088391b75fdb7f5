import { Exit } from '../core/exit.js';

/** Aborts at the first Ctrl-C or SIGTERM, so that a command can finish its work. The second ends the process. */
export function stopSignal(): AbortSignal {
  const stopping = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM'] as const) {
    process.on(name, () => (stopping.signal.aborted ? process.exit(Exit.undecided) : stopping.abort()));
  }
  return stopping.signal;
}
