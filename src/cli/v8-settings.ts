// V8's defaults suit a server that runs for days. These suit a command that streams its input for seconds or minutes.
import { setFlagsFromString } from 'node:v8';

/** V8 otherwise spends more time optimising than it gains by inlining deeply. */
export function inlineLess(): void {
  setUntilExit('--max-inlined-bytecode-size-cumulative', { value: 150, usual: 920 });
}

/** V8 otherwise lets the heap reach four times what is in use before it collects. */
export function collectSooner(): void {
  setUntilExit('--heap-growing-percent', { value: 30, usual: 0 });
}

function setUntilExit(flag: string, { value, usual }: { value: number; usual: number }): void {
  setFlagsFromString(`${flag}=${value}`);
  // The launcher saves its code cache at exit, and V8 refuses a cache that was saved under other flags.
  process.prependOnceListener('exit', () => setFlagsFromString(`${flag}=${usual}`));
}
