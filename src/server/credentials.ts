import type { Context, MiddlewareHandler } from 'hono';
import { sha256 } from '../core/hash.js';
import { refusal } from './refusal.js';

export type Principal = { role: 'reader' | 'decider' } | { role: 'sender'; cluster: string };
export type Access = 'read' | 'decide';

export class Credentials {
  // Looked up by hash, so that the time taken says nothing about a token.
  private readonly byHash: Map<string, Principal>;

  constructor(tokens: readonly (readonly [token: string, principal: Principal])[]) {
    this.byHash = new Map(tokens.map(([token, principal]) => [sha256(token), principal]));
  }

  /** Signs the console's sessions. Every process with the same reader's token agrees on it, and a new token ends them. */
  get sessionKey(): string {
    const [readerHash] = [...this.byHash].find(([, { role }]) => role === 'reader') ?? [];
    if (readerHash === undefined) throw new Error("sessions need a reader's token");
    return sha256(`session ${readerHash}`);
  }

  identify(token: string | undefined): Principal | undefined {
    return token ? this.byHash.get(sha256(token)) : undefined;
  }
}

/** A decider may also read. A sender may do neither. */
export function may(principal: Principal | undefined, access: Access): boolean {
  return principal?.role === 'decider' || (principal?.role === 'reader' && access === 'read');
}

export function bearerToken(context: Context): string | undefined {
  const [scheme, token] = context.req.header('authorization')?.split(/ +/) ?? [];
  return scheme?.toLowerCase() === 'bearer' ? token : undefined;
}

export function requireBearer(credentials: Credentials, access: Access): MiddlewareHandler {
  return (context, next) => {
    const principal = credentials.identify(bearerToken(context));
    if (!principal) throw refusal(401, 'Send a valid token as `Authorization: Bearer TOKEN`.');
    if (!may(principal, access)) throw refusal(403, `A ${principal.role}'s token may not ${access}.`);
    return next();
  };
}
