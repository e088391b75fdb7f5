import { BollardError } from '../../core/errors.js';
import { sha256 } from '../../core/hash.js';
import type { Config } from '../config.js';
import { slackBody, type AlertMessage } from './message.js';

export const DELIVERY_TIMEOUT_MS = 10_000;

export interface Target {
  /** Stands for the URL, which is a secret, in the store and the log. */
  id: string;
  /** Throws unless the receiver answers 2xx. */
  send(message: AlertMessage): Promise<void>;
}

export function targetsOf({ alerts }: Config, env: NodeJS.ProcessEnv): Target[] {
  return alerts.targets.map(({ type, url, url_env: variable = '' }) => {
    const address = url ?? env[variable] ?? '';
    if (!/^https?:\/\//.test(address) || !URL.canParse(address)) {
      throw new BollardError(`${variable || `the address for ${type} alerts`} is not an http or https URL`, {
        advice: 'Set it to the address that alerts go to.',
      });
    }
    return {
      id: `${type}-${sha256(address).slice(0, 12)}`,
      send: (message) => post(new URL(address), type === 'slack' ? slackBody(message) : message),
    };
  });
}

async function post(url: URL, body: object): Promise<void> {
  const headers = new Headers({ 'content-type': 'application/json' });
  if (url.username) {
    // fetch refuses a URL with credentials, and would quote it in the error.
    const pair = decodeURIComponent(`${url.username}:${url.password}`);
    headers.set('authorization', `Basic ${Buffer.from(pair).toString('base64')}`);
    url.username = url.password = '';
  }
  const signal = AbortSignal.timeout(DELIVERY_TIMEOUT_MS);
  const response = await fetch(url, {
    method: 'POST',
    headers,
    body: JSON.stringify(body),
    redirect: 'manual',
    signal,
  });
  await response.body?.cancel();
  if (!response.ok) throw new Error(`the receiver answered ${response.status}`);
}
