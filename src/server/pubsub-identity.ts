import { Jwt } from 'hono/utils/jwt';
import type { HonoJsonWebKey } from 'hono/utils/jwt/jws';
import type { ClusterConfig } from './config.js';

type PubSubConfig = NonNullable<ClusterConfig['pubsub']>;

const ISSUER = /^(?:https:\/\/)?accounts\.google\.com$/;
// Google publishes a key well before it signs with it.
const KEYS_FRESH_MS = 10 * 60_000;
const FETCH_TIMEOUT_MS = 5000;

/** Checks the token that Pub/Sub signs for an authenticated push. */
export class PubSubIdentity {
  private readonly keySets = new Map<string, { keys: Promise<HonoJsonWebKey[]>; fetchedAt: number }>();

  /** Throws when the keys cannot be fetched. */
  async accepts(token: string, { service_account, audience, keys_url }: PubSubConfig): Promise<boolean> {
    if (token.split('.').length !== 3) return false;
    const keys = await this.keysAt(keys_url);
    const verification = { iss: ISSUER, aud: audience, iat: false };
    const claims = await Jwt.verifyWithJwks(token, { keys, verification, allowedAlgorithms: ['RS256'] }).catch(
      () => undefined,
    );
    // Any Google customer can get a token with our audience, so the account is what counts.
    return claims?.exp !== undefined && claims.email === service_account && claims.email_verified === true;
  }

  private keysAt(url: string): Promise<HonoJsonWebKey[]> {
    const known = this.keySets.get(url);
    if (known && Date.now() - known.fetchedAt < KEYS_FRESH_MS) return known.keys;
    const keys = fetchKeys(url);
    this.keySets.set(url, { keys, fetchedAt: Date.now() });
    keys.catch(() => this.keySets.delete(url));
    return keys;
  }
}

async function fetchKeys(url: string): Promise<HonoJsonWebKey[]> {
  const response = await fetch(url, { redirect: 'error', signal: AbortSignal.timeout(FETCH_TIMEOUT_MS) });
  if (!response.ok) throw new Error(`the address of Pub/Sub's keys answered ${response.status}`);
  return ((await response.json()) as { keys: HonoJsonWebKey[] }).keys;
}
