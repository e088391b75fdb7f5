// Turns one row of named values into an approval.
import { readDate } from '../../core/dates.js';
import { isBollardError } from '../../core/errors.js';
import { isRecord } from '../../core/values.js';
import { isNamespaced, RBAC_KINDS, type ObjectId } from '../../rbac/objects.js';
import { parseSubject, type Subject } from '../../rbac/subjects.js';
import { AWS_AUTH } from '../sources/aws-auth.js';
import type { ReadApproval, ReviewedGain } from './approval.js';
import type { Field, Row } from './fields.js';

const YES = ['true', 'yes', 'y', '1', 'x', 'approved'];
const NO = [
  'false',
  'no',
  'n',
  '0',
  'not approved',
  'rejected',
  'denied',
  'declined',
  'cancelled',
  'canceled',
  'withdrawn',
];
const NOT_YET = [
  'pending',
  'requested',
  'not requested',
  'not yet requested',
  'new',
  'open',
  'draft',
  'in review',
  'awaiting approval',
];
const MEND = 'Mend it, then run the command again.';

/** A fault in one field, so that the message can point at its column. */
export class FieldError extends Error {
  constructor(
    readonly field: Field,
    message: string,
    readonly advice = MEND,
  ) {
    super(message);
  }
}

export function readRow(row: Row): ReadApproval {
  refuseMisspellings(row);
  const approved = readDecision(row);
  const approval = {
    id: required(row, 'id'),
    approved,
    approver: textsOf(listOf(row, 'approver'), 'approver')?.join('; ') || (approved ? required(row, 'approver') : ''),
    resource: readResource(row),
    clusters: textsOf(listOf(row, 'clusters'), 'clusters'),
    subjects: listOf(row, 'subjects')?.map((subject) => readSubject(subject, 'subjects')),
    role: readRole(row.role?.value),
    gains: listOf(row, 'gains')?.map(readGain),
    not_before: readTime(row, 'not_before'),
    not_after: readTime(row, 'not_after'),
  };
  if (approval.not_after < approval.not_before) throw new FieldError('not_after', 'the window ends before it starts');
  return approval;
}

function refuseMisspellings(row: Row): void {
  for (const [field, { key, misspelt }] of Object.entries(row)) {
    if (misspelt) throw new FieldError(field as Field, `"${key}" is not a field`, `Did you mean ${field}?`);
  }
}

function scalar(value: unknown): string | undefined {
  return ['string', 'number', 'boolean'].includes(typeof value) && value !== '' ? String(value) : undefined;
}

function required(row: Row, field: Field): string {
  const text = scalar(row[field]?.value);
  if (text === undefined)
    throw new FieldError(field, `the approval has no ${field}`, `Add a field or column called ${field}.`);
  return text;
}

function listOf(row: Row, field: Field): unknown[] | undefined {
  const value = row[field]?.value;
  if (value === undefined || Array.isArray(value)) return value;
  if (typeof value !== 'string') return [value];
  const items = value.replace(/^\[|\]$/g, '').split(/[,;|\n]/);
  return items.map((item) => item.trim().replace(/^["']|["']$/g, '')).filter(Boolean);
}

function textsOf(values: unknown[] | undefined, field: Field): string[] | undefined {
  return values?.map((value) => {
    const text = scalar(value);
    if (text === undefined) throw new FieldError(field, `${field} must hold only text`);
    return text;
  });
}

function readDecision(row: Row): boolean {
  const word = required(row, 'approved').toLowerCase();
  if (YES.includes(word)) return true;
  if (NO.includes(word) || NOT_YET.includes(word)) return false;
  throw new FieldError(
    'approved',
    `"${word}" does not say whether it was approved`,
    'Write approved or rejected, or true or false.',
  );
}

function readResource(row: Row): ObjectId {
  const { kind: spelled, namespace, name } = resourceParts(row);
  const kind = [...RBAC_KINDS, AWS_AUTH.kind].find((known) => known.toLowerCase() === scalar(spelled)?.toLowerCase());
  const field = row.resource ? 'resource' : 'kind';
  if (!kind) throw new FieldError(field, `the resource's kind must be ${RBAC_KINDS.join(', ')} or ConfigMap`);
  const id = { kind, namespace: isNamespaced(kind) ? scalar(namespace) : undefined, name: scalar(name) ?? '' };
  if (!id.name) throw new FieldError(field, 'the resource has no name');
  if (isNamespaced(kind) && !id.namespace) throw new FieldError(field, `the ${kind} has no namespace`);
  return id;
}

function resourceParts(row: Row): Record<string, unknown> {
  const columns = { kind: row.kind?.value, namespace: row.namespace?.value, name: row.name?.value };
  const whole = row.resource?.value;
  if (typeof whole !== 'string') return isRecord(whole) ? whole : columns;
  const [name, ...owners] = whole.split('/').reverse();
  const kind = owners.pop() ?? columns.kind;
  return { kind, namespace: owners[0] || columns.namespace, name };
}

function readRole(value: unknown): string | undefined {
  if (value === undefined || typeof value === 'string') return value;
  if (isRecord(value) && scalar(value.kind) && scalar(value.name)) return `${scalar(value.kind)}/${scalar(value.name)}`;
  throw new FieldError('role', 'the role must be written ClusterRole/NAME or Role/NAME');
}

function readSubject(value: unknown, field: Field): Subject {
  const text = isRecord(value)
    ? `${scalar(value.kind)}:${[value.namespace, value.name].map(scalar).filter(Boolean).join('/')}`
    : (scalar(value) ?? '');
  const subject = parseSubject(text);
  if (subject) return subject;
  throw new FieldError(
    field,
    `"${text}" is not a subject`,
    'Write User:NAME, Group:NAME, ServiceAccount:NAMESPACE/NAME or an IAM ARN.',
  );
}

function readGain(value: unknown): ReviewedGain {
  const { subject, capability, scope, names } = isRecord(value) ? value : ({} as Record<string, unknown>);
  if (typeof capability !== 'string' || scalar(scope) === undefined)
    throw new FieldError('gains', 'each gain needs a subject, a capability and a scope');
  const limit = names === undefined ? undefined : textsOf([names].flat(), 'gains');
  return { subject: readSubject(subject, 'gains'), capability, scope: String(scope), names: limit };
}

function readTime(row: Row, field: 'not_before' | 'not_after'): string {
  try {
    return readDate(required(row, field), field === 'not_before' ? 'start' : 'end');
  } catch (error) {
    throw isBollardError(error) ? new FieldError(field, error.message, error.details.advice) : error;
  }
}
