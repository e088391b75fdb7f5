// The pieces that every page is made of. JSX escapes markup; `Text` and `Code` also spell out invisible characters.
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { printable } from '../../core/escape.js';

export type Tone = 'bad' | 'warn' | 'good' | 'plain';
export type Label = readonly [text: string, tone: Tone];

export function Text({ of }: { of: string }): JSX.Element {
  return <>{printable(of)}</>;
}

export function Code({ of }: { of: string }): JSX.Element {
  return <code>{printable(of)}</code>;
}

export function Badge({ label: [text, tone] }: { label: Label }): JSX.Element {
  return <span class={`badge ${tone}`}>{printable(text)}</span>;
}

export function Notice({ tone, children }: { tone: Tone; children?: Child }): JSX.Element {
  return <p class={`notice ${tone}`}>{children}</p>;
}

export function Card({ title, children }: { title?: string; children?: Child }): JSX.Element {
  return (
    <section class="card">
      {title && <h2>{title}</h2>}
      {children}
    </section>
  );
}

/** What a page shows when it has nothing: why, and the command that would fill it. */
export function Empty({
  title,
  command,
  children,
}: {
  title: string;
  command?: string;
  children?: Child;
}): JSX.Element {
  return (
    <section class="card empty">
      <h2>{title}</h2>
      <p class="muted">{children}</p>
      {command && <pre>{command}</pre>}
    </section>
  );
}

/** Names and values in a row. One with no value is left out. */
export function Facts({ of }: { of: Record<string, Child> }): JSX.Element {
  const known = Object.entries(of).filter(([, value]) => Boolean(value) || value === 0);
  return (
    <dl class="facts">
      {known.map(([name, value]) => (
        <div>
          <dt>{name}</dt>
          <dd>{typeof value === 'string' ? printable(value) : value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** On a narrow screen each row becomes a block, with its cells labelled. */
export function Table<Row>({
  rows,
  columns,
}: {
  rows: readonly Row[];
  columns: Record<string, (row: Row) => Child>;
}): JSX.Element {
  return (
    <table>
      <thead>
        <tr>
          {Object.keys(columns).map((name) => (
            <th scope="col">{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            {Object.entries(columns).map(([name, cell]) => {
              const value = cell(row);
              return <td data-label={name}>{typeof value === 'string' ? printable(value) : value}</td>;
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function List({ of }: { of: readonly string[] }): JSX.Element {
  return (
    <ul>
      {of.map((item) => (
        <li>{printable(item)}</li>
      ))}
    </ul>
  );
}

export function Time({ at }: { at: string }): JSX.Element {
  return <time datetime={at}>{`${at.slice(0, 10)} ${at.slice(11, 19)} UTC`}</time>;
}

const METER_WIDTH = 80;

export function Meter({ value, max, tone }: { value: number; max: number; tone: Tone }): JSX.Element {
  return (
    <span>
      <svg class={`meter ${tone}`} width={METER_WIDTH} height="8" aria-hidden="true">
        <rect width={METER_WIDTH} height="8" rx="4" />
        <rect class="value" width={max > 0 ? Math.min(1, value / max) * METER_WIDTH : 0} height="8" rx="4" />
      </svg>
      {`${value}/${max}`}
    </span>
  );
}
