// Over hundreds of skills, V8 spends more time optimising the readers than it gains by inlining deeply.
import { setFlagsFromString } from 'node:v8';

const INLINING_BUDGET = '--max-inlined-bytecode-size-cumulative';
const BYTES = { small: 150, usual: 920 };

export function tuneForLongRun(): void {
  setFlagsFromString(`${INLINING_BUDGET}=${BYTES.small}`);
  // The launcher saves its code cache at exit, and V8 refuses a cache that was saved under other flags.
  process.prependOnceListener('exit', () => setFlagsFromString(`${INLINING_BUDGET}=${BYTES.usual}`));
}
