import { Hono, type Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { isBollardError } from '../core/errors.js';
import { maskSecrets } from '../secrets/index.js';
import type { App, AppContext } from '../server/context.js';
import { investigationRoutes } from './investigations/routes.js';
import { whoCanRoutes } from './investigations/who-can.js';
import { page, STYLESHEET_PATH } from './page.js';
import { runRoutes } from './runs/routes.js';
import { mountSession, requireSession } from './session.js';
import { skillRoutes } from './skills/routes.js';
import { Notice, Text } from './ui/parts.js';
import { STYLESHEET } from './ui/stylesheet.js';

/** Adds the web pages. Only the stylesheet and signing in and out need no credential. */
export function mountConsole(app: App, context: AppContext): void {
  const pages = new Hono().onError(errorPage);
  pages.get(STYLESHEET_PATH, (request) => request.body(STYLESHEET, 200, { 'content-type': 'text/css; charset=utf-8' }));
  mountSession(pages, context);
  const signedIn = requireSession(context);
  pages.get('/', signedIn, (request) => request.redirect('/investigations'));
  const sections = {
    '/investigations': investigationRoutes(context),
    '/who-can': whoCanRoutes(context),
    '/runs': runRoutes(context),
    '/skills': skillRoutes(context),
  };
  for (const [path, routes] of Object.entries(sections)) pages.use(`${path}/*`, signedIn).route(path, routes);
  app.route('/', pages);
}

function errorPage(error: Error, request: Context): Response | Promise<Response> {
  if (!(error instanceof HTTPException) && !isBollardError(error)) throw error;
  const advice = isBollardError(error) ? error.details.advice : undefined;
  return page(
    request,
    { title: 'That did not work', status: error instanceof HTTPException ? error.status : 400 },
    <>
      <h1>That did not work</h1>
      <Notice tone="bad">
        <Text of={maskSecrets(error.message)} />
      </Notice>
      {advice && (
        <p>
          <Text of={maskSecrets(advice)} />
        </p>
      )}
    </>,
  );
}
