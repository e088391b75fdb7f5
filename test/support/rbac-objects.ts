// RBAC objects in the API's form.
import defaults from '../../src/rbac/default-objects.json' with { type: 'json' };

const apiVersion = 'rbac.authorization.k8s.io/v1';

/** `rule('get list', 'secrets')`, `rule('create', 'deployments', 'apps')`. */
export const rule = (verbs, resources, group = '', resourceNames = undefined) => ({
  verbs: verbs.split(' '),
  apiGroups: [group],
  resources: resources.split(' '),
  ...(resourceNames && { resourceNames }),
});

/** `namespace/name` makes the namespaced kind, and a bare name the cluster one. */
function named(kind, path, metadata) {
  const [name, namespace] = path.split('/').reverse();
  return { kind: namespace ? kind : `Cluster${kind}`, apiVersion, metadata: { name, namespace, ...metadata } };
}

export const role = (path, rules, metadata = {}) => ({ ...named('Role', path, metadata), rules });

export const aggregator = (name, matchLabels, metadata = {}) => ({
  ...role(name, [], metadata),
  aggregationRule: { clusterRoleSelectors: [{ matchLabels }] },
});

/** `binding('shop/ana', 'ClusterRole/edit', ['User:ana', 'ServiceAccount:ci/bot'])`. */
export function binding(path, roleRef, subjects, metadata = {}) {
  const [kind, name] = roleRef.split('/');
  return { ...named('RoleBinding', path, metadata), subjects: subjects.map(subject), roleRef: { kind, name } };
}

function subject(text) {
  const [kind, rest] = [text.slice(0, text.indexOf(':')), text.slice(text.indexOf(':') + 1)];
  const [namespace, name] = rest.split('/');
  return kind === 'ServiceAccount' ? { kind, namespace, name } : { kind, name: rest };
}

export const awsAuth = (mapRoles) => ({
  kind: 'ConfigMap',
  apiVersion: 'v1',
  metadata: { name: 'aws-auth', namespace: 'kube-system' },
  data: { mapRoles: JSON.stringify(mapRoles) },
});

/** A new cluster with these objects added, as kubectl lists it. */
export const snapshotOf = (...objects) => ({ apiVersion: 'v1', kind: 'List', items: [...defaults, ...objects] });
