import type { Identity } from './events.js';
import { fieldsOf, textOf, textsOf } from './fields.js';

/** Reads the `user` or `impersonatedUser` of an event. */
export function readIdentity(value: unknown): Identity {
  const { username, groups, extra } = fieldsOf(value);
  const identity = { username: textOf(username) ?? '(unknown)', groups: textsOf(groups) };
  const { arn, canonicalArn } = fieldsOf(extra);
  if (!arn && !canonicalArn) return identity;
  const arns = [...new Set([...textsOf(arn), ...textsOf(canonicalArn)])];
  return arns.length > 0 ? { ...identity, arns } : identity;
}
