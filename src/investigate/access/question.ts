// kubectl-style arguments, as the request that the API server would authorise.
import { BollardError } from '../../core/errors.js';
import { defaultObjects } from '../../rbac/defaults.js';
import { qualifiedResource } from '../../rbac/diff.js';
import type { Rbac } from '../../rbac/rbac.js';
import { isClusterScoped, resolveResource } from '../../rbac/resource-names.js';
import type { Access } from '../../rbac/rules.js';

export interface Question {
  verb: string;
  /** `TYPE`, `TYPE/NAME` or a URL path. */
  target: string;
  name?: string;
  subresource?: string;
  namespace?: string;
  allNamespaces?: boolean;
}

// kubectl reads `pods/exec` as the pod named "exec", and so answers a question that nobody meant.
const SUBRESOURCES = [
  'approval',
  'attach',
  'binding',
  'ephemeralcontainers',
  'eviction',
  'exec',
  'log',
  'portforward',
  'proxy',
  'scale',
  'status',
];

export function accessOf(question: Question, rbac: Rbac): Access {
  const { verb, target } = question;
  if (target.startsWith('/')) return { verb, path: target };
  const [spelled = '', suffix] = target.split('/');
  const type = resolveResource(spelled, [...defaultObjects(), ...rbac.all()]);
  if (!type) {
    const advice = 'Check the spelling, or add its API group: widgets.example.com.';
    throw new BollardError(`no role mentions a resource called "${spelled}"`, { advice });
  }
  const isPart = SUBRESOURCES.includes(suffix ?? '') || (suffix === 'token' && type.resource === 'serviceaccounts');
  const subresource = question.subresource ?? (isPart ? suffix : undefined);
  const name = question.name ?? (suffix === subresource ? undefined : suffix);
  const given = question.allNamespaces ? undefined : (question.namespace ?? 'default');
  const ownNamespace = type.resource === 'namespaces' ? name : undefined;
  // `bind` on a ClusterRole is checked in the namespace of the RoleBinding.
  const namespace = isClusterScoped(type) ? (verb === 'bind' ? question.namespace : ownNamespace) : given;
  return {
    verb,
    group: type.group,
    resource: subresource ? `${type.resource}/${subresource}` : type.resource,
    namespace,
    name,
  };
}

export function describeAccess(access: Access): string {
  if ('path' in access) return `${access.verb} ${access.path}`;
  const { verb, resource, group, name, namespace } = access;
  return [verb, qualifiedResource(resource, group), name, namespace ? `in ${namespace}` : 'across the cluster']
    .filter(Boolean)
    .join(' ');
}
