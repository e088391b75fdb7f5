import { setFlagsFromString } from 'node:v8';

export interface Setting {
  flag: string;
  value: number;
  /** V8's own value. */
  usual: number;
}

/** For work that streams. V8 otherwise lets the heap reach four times what is in use before it collects. */
export const COLLECT_SOONER: Setting = { flag: '--heap-growing-percent', value: 30, usual: 0 };

export function applySetting({ flag, value, usual }: Setting): void {
  // Later versions have other flags, and a run that sets one can lose its code cache.
  if (!process.versions.node.startsWith('20.')) return;
  setFlagsFromString(`${flag}=${value}`);
  // The launcher saves its code cache at exit, and V8 refuses a cache that was saved under other flags.
  process.prependOnceListener('exit', () => setFlagsFromString(`${flag}=${usual}`));
}
