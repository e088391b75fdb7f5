import { readdirSync, statSync } from 'node:fs';
import { BollardError } from '../../../core/errors.js';
import { packagePath } from '../../../core/package.js';
import type { Checkout } from '../checkout.js';
import type { Protocol } from './protocol.js';

const OPT_IN = 'BOLLARD_LIVE_EVAL';
const KEY_SHAPE = /^sk-ant-[\w-]{20,}$/;

function refusal(cause: string, advice: string): BollardError {
  return new BollardError(cause, { advice: `Nothing was sent. ${advice}` });
}

/** The key to spend with, once a person has asked for this very run. */
export function keyIfConsented(protocol: Protocol, confirmedSpend: number | undefined, env: NodeJS.ProcessEnv): string {
  const { max_cost_usd: cap, endpoint } = protocol;
  const key = env.ANTHROPIC_API_KEY ?? '';
  if (env.CI) throw refusal('a live run never starts in CI', 'Run it from a terminal.');
  if (env[OPT_IN] !== '1') throw refusal(`${OPT_IN} is not 1`, 'This command spends money: set it to opt in.');
  if (confirmedSpend !== cap) throw refusal(`the cap of US$${cap} is not confirmed`, `Add --confirm-spend ${cap}.`);
  if (!KEY_SHAPE.test(key)) throw refusal('ANTHROPIC_API_KEY does not hold an Anthropic key', 'Set it to one.');
  if (env.ANTHROPIC_BASE_URL && env.ANTHROPIC_BASE_URL !== endpoint)
    throw refusal("ANTHROPIC_BASE_URL differs from the protocol's endpoint", 'Unset it, or give another --protocol.');
  return key;
}

/** A result that names a commit must have come from that commit's code. */
export function checkCodeIsCommitted({ isClean }: Checkout): void {
  if (!isClean) throw refusal('this checkout has uncommitted changes', 'Commit them, then build.');
  const changedAt = (...path: string[]): number => statSync(packagePath(...path)).mtimeMs;
  const builtAt = changedAt('dist', 'bollard.cjs');
  const sources = readdirSync(packagePath('src'), { recursive: true, encoding: 'utf8' });
  if (sources.some((source) => changedAt('src', source) > builtAt))
    throw refusal('the build is older than the source', 'Run `npm run build`.');
}
