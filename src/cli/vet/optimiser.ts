// V8's optimiser suits neither end of `vet`: on a skill or two it is wasted, and over hundreds it inlines too deeply.
import { setFlagsFromString } from 'node:v8';

const SHORT_RUN = 3;
const LONG_RUN = 50;

interface Setting {
  flag: string;
  value: number;
  /** V8's own value. */
  usual: number;
}

const PATIENT: Setting = { flag: '--interrupt-budget', value: 600_000, usual: 67_584 };
const SHALLOW: Setting = { flag: '--max-inlined-bytecode-size-cumulative', value: 150, usual: 920 };

export function tuneOptimiser(skills: number): void {
  // Later versions have other flags, and a run that sets one can lose its code cache.
  if (!process.versions.node.startsWith('20.')) return;
  if (skills <= SHORT_RUN) apply(PATIENT);
  else if (skills >= LONG_RUN) apply(SHALLOW);
}

function apply({ flag, value, usual }: Setting): void {
  setFlagsFromString(`${flag}=${value}`);
  // The launcher saves its code cache at exit, and V8 refuses a cache that was saved under other flags.
  process.prependOnceListener('exit', () => setFlagsFromString(`${flag}=${usual}`));
}
