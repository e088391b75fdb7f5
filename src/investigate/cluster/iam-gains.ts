// What a change to `aws-auth` gives each IAM identity.
import { groupBy } from '../../core/values.js';
import { CAPABILITIES } from '../../rbac/capabilities.js';
import { diffLines, type Diff } from '../../rbac/diff.js';
import { gainsThrough, notHeld, type Gain } from '../../rbac/gains.js';
import { objectKey } from '../../rbac/objects.js';
import type { Rbac } from '../../rbac/rbac.js';
import { AUTHENTICATED, groupSubject, MASTERS, userSubject, type Subject } from '../../rbac/subjects.js';
import { AWS_AUTH } from '../sources/aws-auth.js';
import type { IamMapping } from '../sources/events.js';

/** Swap `before` and `after` for what was lost. */
export function iamGains(rbac: Rbac, before: readonly IamMapping[], after: readonly IamMapping[]): Gain[] {
  const earlier = identities(before);
  const offered = [...identities(after)].flatMap(([subject, mappedTo]) =>
    mappedTo.flatMap((member) =>
      heldBy(rbac, member).map((gain) => ({
        ...gain,
        subject,
        via: `${objectKey(AWS_AUTH)} → ${member} → ${gain.via}`,
      })),
    ),
  );
  return notHeld(rbac, offered, (subject) => earlier.get(subject) ?? []);
}

export function diffMappings(before: readonly IamMapping[], after: readonly IamMapping[]): Diff {
  const lines = (mappings: readonly IamMapping[]): string[] =>
    mappings.flatMap((mapping) => subjectsOfMapping(mapping).map((subject) => `mapping ${mapping.arn} to ${subject}`));
  return diffLines(lines(before), lines(after));
}

function identities(mappings: readonly IamMapping[]): Map<Subject, Subject[]> {
  const byArn = groupBy(mappings, ({ arn }) => `IAM:${arn}`);
  // Of two entries for one ARN, the authenticator keeps the last.
  return new Map(
    [...byArn].map(([subject, entries]) => [subject, [...entries.slice(-1).flatMap(subjectsOfMapping), AUTHENTICATED]]),
  );
}

function subjectsOfMapping({ arn, username = arn, groups }: IamMapping): Subject[] {
  return [userSubject(username), ...groups.map(groupSubject)];
}

function heldBy(rbac: Rbac, subject: Subject): Gain[] {
  if (subject === MASTERS) {
    const grant = { scope: 'cluster', binding: 'ClusterRoleBinding/cluster-admin', role: 'ClusterRole/cluster-admin' };
    return CAPABILITIES.map((capability) => ({ subject, capability, ...grant, via: grant.role }));
  }
  const bindings = [...rbac.namespacesOf(subject)]
    .sort()
    .flatMap((namespace) => [...rbac.bindingsOf(subject, namespace)]);
  return bindings.flatMap((binding) => gainsThrough(rbac, binding, [subject]));
}
