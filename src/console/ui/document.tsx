import { createHash } from 'node:crypto';
import { raw } from 'hono/html';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import type { HtmlEscapedString } from 'hono/utils/html';
import { STYLESHEET } from './stylesheet.js';

interface DocumentProps {
  title: string;
  /** What goes in the head beside the title: the styles, at least. */
  head: Child;
  /** What follows the name in the top bar. */
  bar?: Child;
  children?: Child;
}

export function Document({ title, head, bar, children }: DocumentProps): JSX.Element {
  return (
    <>
      {raw('<!doctype html>')}
      <html lang="en">
        <head>
          <meta charset="utf-8" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <title>{`${title} · Bollard`}</title>
          {head}
        </head>
        <body>
          <header class="top">
            <a class="skip" href="#content">
              Skip to the content
            </a>
            <div>
              <span class="brand">
                <svg width="14" height="22" aria-hidden="true">
                  <path class="post" d="M2 20V5a5 5 0 0 1 10 0v15z" />
                  <path class="band" d="M2 7h10v3H2zM0 20h14v2H0z" />
                </svg>
                Bollard
              </span>
              {bar}
            </div>
          </header>
          <main id="content">{children}</main>
        </body>
      </html>
    </>
  );
}

/** One file that needs nothing else, and whose own policy forbids scripts and any request. */
export function standaloneReport(title: string, content: Child): string {
  const styleHash = createHash('sha256').update(STYLESHEET).digest('base64');
  const head = (
    <>
      <meta http-equiv="Content-Security-Policy" content={`default-src 'none'; style-src 'sha256-${styleHash}'`} />
      {raw(`<style>${STYLESHEET}</style>`)}
    </>
  );
  const page = (
    <Document title={title} head={head}>
      {content}
    </Document>
  );
  // No part of a report is asynchronous, so it renders at once.
  return (page as HtmlEscapedString).toString();
}
