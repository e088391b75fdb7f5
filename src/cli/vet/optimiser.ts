// V8's optimiser suits neither end of `vet`: on a skill or two it is wasted, and over hundreds it inlines too deeply.
import { applySetting, type Setting } from '../v8-settings.js';

const SHORT_RUN = 3;
const LONG_RUN = 50;

const PATIENT: Setting = { flag: '--interrupt-budget', value: 600_000, usual: 67_584 };
const SHALLOW: Setting = { flag: '--max-inlined-bytecode-size-cumulative', value: 150, usual: 920 };

export function tuneOptimiser(skills: number): void {
  if (skills <= SHORT_RUN) applySetting(PATIENT);
  else if (skills >= LONG_RUN) applySetting(SHALLOW);
}
