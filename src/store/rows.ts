import { oneLine } from '../core/escape.js';

// Well inside both databases' limits on parameters.
const ROWS_PER_STATEMENT = 400;
// An entry in a PostgreSQL index holds about 2,700 bytes.
const COLUMN_CHARACTERS = 300;

export function* inChunks<Item>(items: readonly Item[], size = ROWS_PER_STATEMENT): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** Untrusted text as a column to filter on. The exact text stays in the row's JSON. */
export function columnText(text: string, width = COLUMN_CHARACTERS): string {
  return Buffer.from(oneLine(text, width)).toString();
}

/** A LIKE pattern, with `!` as its escape, that finds this text anywhere. */
export function containing(text: string): string {
  return `%${text.replace(/[!%_]/g, '!$&')}%`;
}

/** Two transactions that insert the same rows in the same order cannot deadlock. */
export function sortedBy<Row>(rows: readonly Row[], keyOf: (row: Row) => string): Row[] {
  return rows.toSorted((one, other) => (keyOf(one) < keyOf(other) ? -1 : 1));
}
