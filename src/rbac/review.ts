import { BollardError } from '../core/errors.js';
import { isRecord } from '../core/values.js';
import type { Access } from './rules.js';
import { groupSubject, userSubject, type Subject } from './subjects.js';

/** Reads the spec of a SubjectAccessReview. As on the API server, no group is implied: the spec lists them all. */
export function readReview(spec: unknown): { subjects: Subject[]; access: Access } {
  if (!isRecord(spec)) throw new BollardError('the review has no spec');
  const groups: unknown = spec.groups ?? [];
  if (!Array.isArray(groups)) throw new BollardError('groups must be a list');
  const user = text(spec.user);
  if (!user && groups.length === 0) throw new BollardError('the review names no user and no group');
  const subjects = groups.map((group) => groupSubject(text(group)));
  return { subjects: user ? [userSubject(user), ...subjects] : subjects, access: readAccess(spec) };
}

function readAccess({ resourceAttributes: wanted, nonResourceAttributes: url }: Record<string, unknown>): Access {
  if (isRecord(url) && !wanted) return { verb: text(url.verb), path: text(url.path) };
  if (!isRecord(wanted) || url)
    throw new BollardError('the review needs either resourceAttributes or nonResourceAttributes');
  const subresource = text(wanted.subresource);
  return {
    verb: text(wanted.verb),
    group: text(wanted.group),
    resource: subresource ? `${text(wanted.resource)}/${subresource}` : text(wanted.resource),
    subresource,
    namespace: text(wanted.namespace),
    name: text(wanted.name),
  };
}

function text(value: unknown): string {
  if (typeof value === 'string' || value === undefined || value === null) return value ?? '';
  throw new BollardError(`${JSON.stringify(value).slice(0, 40)} must be text`);
}
