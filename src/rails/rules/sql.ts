// As much of SQL as tells what kind of statement each one is.
import { ofKind, type Evaluate } from '../../shell/effects.js';
import { runsOf, type Facts } from '../engine/facts.js';

export interface Statement {
  /** In upper case, without comments, and with each string emptied. */
  text: string;
  offset: number;
}

const NOISE = /--[^\n]*|\/\*(?!!)[^]*?(?:\*\/|$)|'[^']*(?:'|$)/g;

export function statementsOf(sql: string): Statement[] {
  const bare = sql.replace(NOISE, (noise) => ' '.repeat(noise.length));
  // A batch, a function body and a client's own command also end a statement.
  return Array.from(
    bare
      .replace(/\$\w{0,20}\$|^go$|^[\\.].*|\b(?:begin|then)\b/gim, (end) => ';'.repeat(end.length))
      .matchAll(/[^;\s][^;]*/g),
    (found) => ({
      text: found[0].replace(/\s+/g, ' ').toUpperCase(),
      offset: found.index,
    }),
  );
}

export function changesSchema({ text }: Statement): boolean {
  return /^(?:(?:CREATE|ALTER|DROP) (?:(?:OR REPLACE|OR ALTER|UNIQUE|MATERIALIZED|UNLOGGED|VIRTUAL|CLUSTERED|NONCLUSTERED) ){0,2}(?:TABLE|INDEX|VIEW|SCHEMA|SEQUENCE|TYPE|TRIGGER|FUNCTION|PROCEDURE|EXTENSION|POLICY|DOMAIN|DATABASE)|RENAME TABLE)\b/.test(
    text,
  );
}

export function destroysData({ text }: Statement): boolean {
  if (/^DELETE FROM /.test(text)) return !/ WHERE (?!1 ?= ?1 ?$|TRUE ?$)/.test(text);
  return (
    /^(?:DROP (?:DATABASE|SCHEMA|TABLE|KEYSPACE|OWNED)|TRUNCATE|FLUSHALL|FLUSHDB)\b/.test(text) ||
    /\.(?:DROPDATABASE\(|DROP\(\)|(?:DELETEMANY|REMOVE)\( ?\{ ?\} ?\))/.test(text)
  );
}

/** SQL that reaches a database which outlives the command. */
export function sqlRunOnServers(facts: Facts): Evaluate[] {
  const throwaway = runsOf(facts).filter(
    ({ program, operands: [file] }) =>
      /^(?:sqlite3|duckdb)$/.test(program) && /^(?::memory:|\/tmp\/|$)/.test(file?.text ?? ''),
  );
  const spans = new Set(throwaway.map(({ span }) => span));
  return ofKind(facts.effects, 'evaluate').filter(({ language, span }) => language === 'sql' && !spans.has(span));
}
