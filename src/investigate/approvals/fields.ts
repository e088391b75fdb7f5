// What ticket systems call each field of an approval.
import { isRecord } from '../../core/values.js';

/** Compared without case, spaces or punctuation. Of two columns for one field, the earlier name here wins. */
const NAMES = {
  id: ['number', 'issue key', 'key', 'ticket', 'ticket id', 'change id', 'change', 'approval id', 'id'],
  approved: ['approved', 'approval', 'approval status', 'decision', 'status', 'state'],
  approver: ['approver', 'approvers', 'approved by'],
  resource: ['resource', 'object'],
  kind: ['resource kind', 'kind', 'resource type'],
  namespace: ['resource namespace', 'namespace', 'ns'],
  name: ['resource name', 'name'],
  clusters: ['clusters', 'cluster'],
  subjects: ['subjects', 'subject', 'grantees', 'grantee'],
  role: ['role', 'role ref', 'role name'],
  gains: ['gains'],
  not_before: ['not before', 'valid from', 'start date', 'planned start date', 'planned start', 'start', 'from'],
  not_after: [
    'not after',
    'valid until',
    'valid to',
    'end date',
    'planned end date',
    'planned end',
    'end',
    'expires',
    'until',
    'to',
  ],
};

export type Field = keyof typeof NAMES;

/** A field's value, and the key or column that it came from. */
export type Row = Partial<Record<Field, { key: string; value: unknown; misspelt?: boolean }>>;

const squeeze = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '');
const MEANINGS = new Map(
  (Object.keys(NAMES) as Field[]).flatMap((field) =>
    NAMES[field].map((name, rank) => [squeeze(name), { field, rank }] as const),
  ),
);
/** The rank of a misspelt name, below that of every real one. */
const MISSPELT = 100;
const LISTS: Field[] = ['clusters', 'subjects', 'approver'];

/** These may be left out, so a slip in one's name would widen the approval unnoticed. */
const NARROWING: Field[] = ['clusters', 'subjects', 'role', 'gains'];
const MISSPELLINGS = new Map(NARROWING.flatMap((field) => slipsOf(field).map((slip) => [slip, field] as const)));

/** The word as a plural, and with a letter dropped, doubled or swapped with the next. */
function slipsOf(word: string): string[] {
  const slips = [...word].flatMap((letter, at) => {
    const [head, tail] = [word.slice(0, at), word.slice(at + 1)];
    return [head + tail, head + letter + letter + tail, head + tail.slice(0, 1) + letter + tail.slice(1)];
  });
  return [`${word}s`, ...slips];
}

// ServiceNow puts "u_" before a custom field, and Jira wraps one in "Custom field (…)".
function meaningOf(key: string): { field: Field; rank: number } | undefined {
  const name = squeeze(key.trim().replace(/^(?:u_|custom field)/i, ''));
  const meant = MISSPELLINGS.get(name);
  return MEANINGS.get(name) ?? (meant && { field: meant, rank: MISSPELT });
}

export function isFieldName(key: string): boolean {
  return meaningOf(key) !== undefined;
}

/** Reads a table's header once, so that a row costs no more than its own cells. */
export function rowsUnder(header: readonly string[]): (cells: readonly string[]) => Row {
  const meanings = new Map(header.map((name) => [name, meaningOf(name)]));
  const meaningIn = (name: string): ReturnType<typeof meaningOf> => meanings.get(name);
  return (cells) =>
    rowOf(
      cells.map((cell, column) => [header[column] ?? '', cell]),
      meaningIn,
    );
}

/** Keys that name no field are left out. A list may be spread over several columns of one name. */
export function rowOf(entries: Iterable<[string, unknown]>, lookUp = meaningOf): Row {
  const row: Row = {};
  const spread = new Map<{ value: unknown }, unknown[]>();
  for (const [key, raw] of entries) {
    const [meaning, value] = [lookUp(key), plainValue(raw)];
    if (!meaning || value === undefined || value === null || value === '') continue;
    const earlier = row[meaning.field];
    const earlierRank = earlier ? (lookUp(earlier.key)?.rank ?? 0) : Infinity;
    if (meaning.rank < earlierRank) row[meaning.field] = { key, value, misspelt: meaning.rank === MISSPELT };
    else if (earlier && meaning.rank === earlierRank && LISTS.includes(meaning.field)) {
      const parts = spread.get(earlier) ?? [earlier.value];
      parts.push(value);
      spread.set(earlier, parts);
    }
  }
  for (const [cell, parts] of spread) cell.value = parts.flat();
  return row;
}

/** Ticket systems give a person or a status as an object. */
function plainValue(value: unknown): unknown {
  if (typeof value === 'string') return value.trim();
  if (Array.isArray(value)) return value.map((item: unknown) => (Array.isArray(item) ? item : plainValue(item)));
  if (!isRecord(value) || 'kind' in value || 'capability' in value) return value;
  return value.emailAddress ?? value.email ?? value.display_value ?? value.value ?? value.name ?? value;
}
