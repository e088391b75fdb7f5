import type { Context } from 'hono';
import type { Child } from 'hono/jsx';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { Document } from './ui/document.js';

export const STYLESHEET_PATH = '/console.css';

const SECTIONS = {
  '/investigations': 'Investigations',
  '/who-can': 'Who can',
  '/runs': 'Agent runs',
  '/skills': 'Skills',
};

interface Page {
  title: string;
  status?: ContentfulStatusCode;
  signedIn?: boolean;
}

/** Answers with the content inside the console's frame. */
export function page(
  request: Context,
  { title, status = 200, signedIn = true }: Page,
  content: Child,
): Response | Promise<Response> {
  const bar = signedIn && (
    <>
      <nav aria-label="Sections">
        {Object.entries(SECTIONS).map(([path, name]) => (
          <a href={path} aria-current={request.req.path.startsWith(path) ? 'page' : undefined}>
            {name}
          </a>
        ))}
      </nav>
      <form method="post" action="/sign-out">
        <button class="quiet">Sign out</button>
      </form>
    </>
  );
  return request.html(
    <Document title={title} head={<link rel="stylesheet" href={STYLESHEET_PATH} />} bar={bar}>
      {content}
    </Document>,
    status,
  );
}

/** The query without the fields that a form sent empty. */
export function filledQuery(request: Context): Record<string, string | undefined> {
  return Object.fromEntries(
    Object.entries(request.req.query()).flatMap(([name, value]) => (value.trim() ? [[name, value.trim()]] : [])),
  );
}

export function addressWith(path: string, query: Record<string, string | undefined>): string {
  const pairs = Object.entries(query).filter((pair): pair is [string, string] => pair[1] !== undefined);
  return pairs.length > 0 ? `${path}?${new URLSearchParams(pairs).toString()}` : path;
}
