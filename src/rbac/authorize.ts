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

/** The API server's decision for a caller who is all of these subjects: a user and its groups. */
export function authorize(rbac: Rbac, subjects: readonly Subject[], access: Access): Allowance | undefined {
  if (subjects.includes(MASTERS)) return { subject: MASTERS };
  for (const scope of scopesOf(access)) {
    for (const subject of subjects) {
      for (const binding of rbac.bindingsOf(subject, scope)) {
        const rule = allowingRule(rbac, binding, access);
        if (rule) return allowance(subject, binding, rule);
      }
    }
  }
  return undefined;
}

/** Every subject that a binding allows to do this, once for each such binding. */
export function whoCan(rbac: Rbac, access: Access): Allowance[] {
  const scopes = scopesOf(access);
  const found: Allowance[] = [];
  for (const object of rbac.all()) {
    if (!isBinding(object) || !scopes.includes(object.namespace ?? CLUSTER)) continue;
    const rule = allowingRule(rbac, object, access);
    if (rule) for (const subject of object.subjects) found.push(allowance(subject, object, rule));
  }
  if (!found.some(({ subject }) => subject === MASTERS)) found.push({ subject: MASTERS });
  return found.sort((one, other) => one.subject.localeCompare(other.subject, 'en'));
}

function scopesOf(access: Access): string[] {
  return scopesOver('path' in access ? CLUSTER : (access.namespace ?? CLUSTER));
}

function allowingRule(rbac: Rbac, binding: Binding, access: Access): PolicyRule | undefined {
  return rbac.rulesOf(binding).find((rule) => ruleAllows(rule, access));
}

function allowance(subject: Subject, binding: Binding, rule: PolicyRule): Allowance {
  return { subject, binding: objectKey(binding), role: roleKeyOf(binding), rule };
}
