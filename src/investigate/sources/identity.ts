import type { Identity } from './events.js';
import { fieldsOf, textOf, textsOf } from './fields.js';

/** Reads the `user` or `impersonatedUser` of an event. */
export function readIdentity(value: unknown): Identity {
  const { username, groups, extra } = fieldsOf(value);
  const { arn, canonicalArn } = fieldsOf(extra);
  const arns = [...new Set([...textsOf(arn), ...textsOf(canonicalArn)])];
  return { username: textOf(username) ?? '(unknown)', groups: textsOf(groups), ...(arns.length > 0 && { arns }) };
}
