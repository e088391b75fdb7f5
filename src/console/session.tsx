// A browser sends a host's cookies to every port of it, and an agent can listen on one. So a session is not
// the token, it ends, and it can only read: a decision asks for the decider's token each time.
import type { Context, Hono, MiddlewareHandler } from 'hono';
import { deleteCookie, getSignedCookie, setSignedCookie } from 'hono/cookie';
import type { AppContext } from '../server/context.js';
import { bearerToken, may } from '../server/credentials.js';
import { page } from './page.js';
import { TokenField } from './ui/fields.js';
import { Card, Notice } from './ui/parts.js';

const COOKIE = 'bollard_session';
const SESSION_SECONDS = 12 * 3600;

export function requireSession({ credentials }: AppContext): MiddlewareHandler {
  return async (request, next) => {
    const principal = credentials.identify(bearerToken(request));
    if (may(principal, 'read')) return next();
    if (Number(await getSignedCookie(request, credentials.sessionKey, COOKIE)) > Date.now()) return next();
    const { pathname, search } = new URL(request.req.url);
    return signInPage(request, request.req.method === 'GET' ? pathname + search : '/', principal ? 403 : 401);
  };
}

export function mountSession(app: Hono, { credentials, config }: AppContext): void {
  app.post('/sign-in', async (request) => {
    const form = await formOf(request);
    // Only a path of ours: `//host` and `/\host` would leave the site.
    const next = /^\/(?![/\\])[!-~]*$/.test(form.next ?? '') ? (form.next ?? '/') : '/';
    if (!may(credentials.identify(form.token?.trim()), 'read'))
      return signInPage(request, next, 401, 'That token may not read.');
    await setSignedCookie(request, COOKIE, String(Date.now() + SESSION_SECONDS * 1000), credentials.sessionKey, {
      httpOnly: true,
      // Lax, so that the link in an alert opens signed in. No GET changes anything.
      sameSite: 'Lax',
      secure: config.tls !== undefined || config.public_url?.startsWith('https:'),
      maxAge: SESSION_SECONDS,
    });
    return request.redirect(next, 303);
  });

  app.post('/sign-out', (request) => {
    deleteCookie(request, COOKIE);
    return request.redirect('/', 303);
  });
}

export async function formOf(request: Context): Promise<Record<string, string | undefined>> {
  return Object.fromEntries(new URLSearchParams(await request.req.text()));
}

function signInPage(request: Context, next: string, status: 401 | 403, problem?: string): Response | Promise<Response> {
  return page(
    request,
    { title: 'Sign in', status, signedIn: false },
    <div class="narrow">
      <Card>
        <h1>Sign in</h1>
        {problem && <Notice tone="bad">{problem}</Notice>}
        <form class="fields" method="post" action="/sign-in">
          <input type="hidden" name="next" value={next} />
          <TokenField label="Reader's token" />
          <button>Sign in</button>
        </form>
        <p class="muted">
          It is the value of <code>BOLLARD_READER_TOKEN</code>. If the service was started without one, it made one in{' '}
          <code>~/.bollard/tokens.json</code>.
        </p>
      </Card>
    </div>,
  );
}
