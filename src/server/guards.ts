// A page on another site, open in a browser on this machine, must get nothing from the service.
import { isIP } from 'node:net';
import type { MiddlewareHandler } from 'hono';
import type { Config } from './config.js';
import { refusal } from './refusal.js';

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "style-src 'self'",
  "script-src 'self'",
  "img-src 'self'",
  "form-action 'self'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join('; ');

const HEADERS = Object.entries({
  'content-security-policy': CONTENT_SECURITY_POLICY,
  'x-content-type-options': 'nosniff',
  // With no-referrer, a browser would send our own forms with `Origin: null`.
  'referrer-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'cross-origin-opener-policy': 'same-origin',
  'cache-control': 'no-store',
});

/** Set before the handler runs, so that it can replace one. */
export const securityHeaders: MiddlewareHandler = (context, next) => {
  for (const [name, value] of HEADERS) context.header(name, value);
  return next();
};

/** An address is always a valid Host: DNS rebinding needs a name, and probes and scrapers use addresses. */
export function checkHostAndOrigin({ host, allowed_hosts, public_url }: Config): MiddlewareHandler {
  const publicUrl = parseUrl(public_url);
  const names = new Set(['localhost', host, ...allowed_hosts].map((name) => parseUrl(`http://${name}`)?.hostname));
  if (publicUrl) names.add(publicUrl.hostname);
  const isOurs = (name: string): boolean => names.has(name) || isIP(name.replace(/^\[|\]$/g, '')) !== 0;
  return (context, next) => {
    const asked = (context.req.header('host') ?? new URL(context.req.url).host).toLowerCase();
    const name = parseUrl(`http://${asked}`)?.hostname;
    if (!name || !isOurs(name)) throw refusal(403, 'This host name is not served. Add it to allowed_hosts.');
    const origin = context.req.header('origin');
    if (origin !== undefined && origin !== publicUrl?.origin && parseUrl(origin)?.host !== asked) {
      throw refusal(403, 'Requests from another origin are refused.');
    }
    return next();
  };
}

function parseUrl(text: string | undefined): URL | undefined {
  return text !== undefined && URL.canParse(text) ? new URL(text) : undefined;
}
