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
  role: ['role', 'role ref'],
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
export type Row = Partial<Record<Field, { key: string; value: unknown }>>;

const squeeze = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '');
const MEANINGS = new Map(
  (Object.keys(NAMES) as Field[]).flatMap((field) =>
    NAMES[field].map((name, rank) => [squeeze(name), { field, rank }] as const),
  ),
);
const LISTS: Field[] = ['clusters', 'subjects', 'approver'];

// ServiceNow puts "u_" before a custom field, and Jira wraps one in "Custom field (…)".
function meaningOf(key: string): { field: Field; rank: number } | undefined {
  return MEANINGS.get(squeeze(key.trim().replace(/^(?:u_|custom field)/i, '')));
}

export function isFieldName(key: string): boolean {
  return meaningOf(key) !== undefined;
}

/** Keys that name no field are left out. A list may be spread over several columns of one name. */
export function rowOf(entries: Iterable<[string, unknown]>): Row {
  const row: Row = {};
  for (const [key, raw] of entries) {
    const [meaning, value] = [meaningOf(key), plainValue(raw)];
    if (!meaning || value === undefined || value === null || value === '') continue;
    const earlier = row[meaning.field];
    const earlierRank = earlier ? (meaningOf(earlier.key)?.rank ?? 0) : Infinity;
    if (meaning.rank < earlierRank) row[meaning.field] = { key, value };
    else if (earlier && meaning.rank === earlierRank && LISTS.includes(meaning.field))
      earlier.value = [earlier.value, value].flat();
  }
  return row;
}

/** Ticket systems give a person or a status as an object. */
function plainValue(value: unknown): unknown {
  if (typeof value === 'string') return value.trim();
  if (Array.isArray(value)) return value.map((item: unknown) => (Array.isArray(item) ? item : plainValue(item)));
  if (!isRecord(value) || 'kind' in value || 'capability' in value) return value;
  return value.emailAddress ?? value.email ?? value.display_value ?? value.value ?? value.name ?? value;
}
