// The SDKs' defaults would break a budget: hidden retries, followed redirects, and bodies of any size.
import { isBollardError } from '../../core/errors.js';
import { readStream } from '../../core/read-file.js';
import { httpFailure, ModelFailure } from '../failure.js';
import { MAX_RESPONSE_BYTES } from '../limits.js';
import type { Connection } from '../provider.js';

/** The boundary's signal is the deadline, so the SDK's own must never come first. */
const NEVER_MS = 2 ** 31 - 1;

export interface ClientOptions {
  apiKey: string;
  baseURL: string;
  maxRetries: 0;
  timeout: number;
  logLevel: 'off';
  fetch: typeof fetch;
}

/** Runs `send` with SDK options that permit one HTTP request, and turns whatever goes wrong into a `ModelFailure`. */
export async function sendOnce(
  { apiKey, baseUrl, inspect }: Connection,
  send: (options: ClientOptions) => Promise<unknown>,
): Promise<unknown> {
  let failure: ModelFailure | undefined;
  let isSent = false;
  const guardedFetch: typeof fetch = async (url, init = {}) => {
    try {
      if (isSent) throw new ModelFailure('request_rejected', 'the SDK tried a second request');
      isSent = true;
      inspect?.(url instanceof Request ? url.url : url.toString(), init);
      return await readWhole(await fetch(url, { ...init, redirect: 'error' }));
    } catch (error) {
      failure = error instanceof ModelFailure ? error : new ModelFailure('unreachable');
      throw failure;
    }
  };
  try {
    return await send({
      apiKey,
      baseURL: baseUrl,
      maxRetries: 0,
      timeout: NEVER_MS,
      logLevel: 'off',
      fetch: guardedFetch,
    });
  } catch {
    // The SDKs wrap what fetch throws, so the cause is kept here.
    throw failure ?? new ModelFailure(isSent ? 'invalid_reply' : 'unreachable');
  }
}

async function readWhole(response: Response): Promise<Response> {
  const { ok, status, headers, body } = response;
  if (!ok) {
    await body?.cancel();
    throw httpFailure(status);
  }
  try {
    return body ? new Response(await readStream(body, 'reply', MAX_RESPONSE_BYTES), { status, headers }) : response;
  } catch (error) {
    throw isBollardError(error) ? new ModelFailure('reply_too_large') : error;
  }
}
