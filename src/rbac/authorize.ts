import { isBinding, objectKey, roleKeyOf, type Binding, type PolicyRule } from './objects.js';
import { CLUSTER, scopesOver, type Rbac } from './rbac.js';
import { ruleAllows, type Access } from './rules.js';
import { MASTERS, type Subject } from './subjects.js';

/** Why a request is allowed. `system:masters` needs no binding: the API server lets it do anything. */
export interface Allowance {
  subject: Subject;
  binding?: string;
  role?: string;
  rule?: PolicyRule;
}

interface Match {
  subject: Subject;
  binding: Binding;
}

/** The API server's decision for a caller who is all of these subjects: a user and its groups. */
export function isAllowed(rbac: Rbac, subjects: readonly Subject[], access: Access): boolean {
  return subjects.includes(MASTERS) || firstMatch(rbac, subjects, access) !== undefined;
}

/** The same decision, with its reason. */
export function authorize(rbac: Rbac, subjects: readonly Subject[], access: Access): Allowance | undefined {
  if (subjects.includes(MASTERS)) return { subject: MASTERS };
  const match = firstMatch(rbac, subjects, access);
  return match && allowance(match, allowingRule(rbac, match.binding, access));
}

/** Every subject that a binding allows to do this, once for each such binding. */
export function whoCan(rbac: Rbac, access: Access): Allowance[] {
  const scopes = scopesOf(access);
  const found: Allowance[] = [];
  for (const object of rbac.all()) {
    if (!isBinding(object) || !scopes.includes(object.namespace ?? CLUSTER)) continue;
    const rule = allowingRule(rbac, object, access);
    if (rule) for (const subject of object.subjects) found.push(allowance({ subject, binding: object }, rule));
  }
  if (!found.some(({ subject }) => subject === MASTERS)) found.push({ subject: MASTERS });
  return found.sort((one, other) => one.subject.localeCompare(other.subject, 'en'));
}

function scopesOf(access: Access): string[] {
  return scopesOver('path' in access ? CLUSTER : (access.namespace ?? CLUSTER));
}

function firstMatch(rbac: Rbac, subjects: readonly Subject[], access: Access): Match | undefined {
  for (const scope of scopesOf(access)) {
    const bySubject = rbac.grantsIn(scope);
    for (const subject of subjects) {
      const grants = bySubject?.get(subject);
      if (!grants) continue;
      for (const [binding, rules] of grants) if (rules.allows(access)) return { subject, binding };
    }
  }
  return undefined;
}

function allowingRule(rbac: Rbac, binding: Binding, access: Access): PolicyRule | undefined {
  return rbac.role(roleKeyOf(binding))?.rules.find((rule) => ruleAllows(rule, access));
}

function allowance({ subject, binding }: Match, rule: PolicyRule | undefined): Allowance {
  return { subject, binding: objectKey(binding), role: roleKeyOf(binding), rule };
}
