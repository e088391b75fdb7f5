// A large cluster, and a day of its audit log.
import { closeSync, openSync, readFileSync, writeSync } from 'node:fs';

const RBAC = 'rbac.authorization.k8s.io';
const BINDINGS_PER_NAMESPACE = 25;
const RBAC_SHARE = 0.001;
const defaults = JSON.parse(readFileSync(new URL('../../src/rbac/default-objects.json', import.meta.url), 'utf8'));

export const namespaceCount = (bindings) => Math.ceil(bindings / BINDINGS_PER_NAMESPACE);

export function roleBinding(namespace, name, role, subject) {
  return {
    kind: 'RoleBinding',
    apiVersion: `${RBAC}/v1`,
    metadata: { name, namespace },
    subjects: [subject],
    roleRef: { apiGroup: RBAC, kind: role === 'app' ? 'Role' : 'ClusterRole', name: role },
  };
}

export function appRole(namespace, ...resources) {
  const rules = [{ verbs: ['get', 'list'], apiGroups: [''], resources: ['configmaps', ...resources] }];
  return { kind: 'Role', apiVersion: `${RBAC}/v1`, metadata: { name: 'app', namespace }, rules };
}

/** What a cluster with this many bindings holds beyond the defaults: a role and 25 bindings in each namespace. */
export function tenantObjects(bindings, random) {
  const objects = Array.from({ length: namespaceCount(bindings) }, (_, team) => appRole(`team-${team}`));
  for (let index = 0; index < bindings; index++) {
    const namespace = `team-${Math.floor(index / BINDINGS_PER_NAMESPACE)}`;
    const subject = random.pick([
      { kind: 'User', name: `user-${random.int(bindings / 5)}` },
      { kind: 'Group', name: `group-${random.int(bindings / 20)}` },
      { kind: 'ServiceAccount', namespace, name: `app-${random.int(8)}` },
    ]);
    objects.push(
      roleBinding(namespace, `binding-${index}`, random.pick(['view', 'view', 'app', 'app', 'edit', 'admin']), subject),
    );
  }
  return objects;
}

export const snapshotText = (objects) => JSON.stringify({ kind: 'List', items: [...defaults, ...objects] });

// Verb, group, resource and weight: mostly leases, watches and status, as in a real log. A tenth is sensitive.
const TRAFFIC = [
  ['update', 'coordination.k8s.io', 'leases', 25],
  ['get', 'coordination.k8s.io', 'leases', 15],
  ['get', '', 'configmaps', 14],
  ['watch', '', 'pods', 10],
  ['list', 'apps', 'deployments', 10],
  ['get', '', 'pods', 8],
  ['patch', '', 'pods/status', 5],
  ['create', '', 'events', 3],
  ['get', '', 'secrets', 5],
  ['create', '', 'pods', 2],
  ['create', '', 'serviceaccounts/token', 1],
  ['patch', 'apps', 'deployments', 2],
].flatMap(([verb, group, resource, weight]) => Array(weight).fill([verb, group, ...resource.split('/')]));

function event(serial, user, [verb, apiGroup, resource, subresource], { namespace, name }, object) {
  const time = new Date(Date.UTC(2026, 2, 2) + serial * 60).toISOString().replace('Z', '123Z');
  return {
    kind: 'Event',
    apiVersion: 'audit.k8s.io/v1',
    level: object ? 'RequestResponse' : 'Metadata',
    auditID: `5f0c1d2e-7a3b-4c4d-9e5f-${String(serial).padStart(12, '0')}`,
    stage: 'ResponseComplete',
    requestURI: `/${apiGroup ? `apis/${apiGroup}` : 'api'}/v1/namespaces/${namespace}/${resource}/${name}?timeout=5s`,
    verb,
    user,
    sourceIPs: ['10.0.3.17'],
    userAgent: 'controller/v1.34.3 (linux/amd64) kubernetes/df11db1',
    objectRef: { resource, namespace, name, apiGroup: apiGroup || undefined, apiVersion: 'v1', subresource },
    responseStatus: { metadata: {}, code: verb === 'create' ? 201 : 200 },
    requestObject: object,
    responseObject: object && { ...object, metadata: { ...object.metadata, resourceVersion: String(serial + 1) } },
    requestReceivedTimestamp: time,
    stageTimestamp: time,
    annotations: {
      'authorization.k8s.io/decision': 'allow',
      'authorization.k8s.io/reason': `RBAC: allowed by RoleBinding "app/${namespace}" of Role "app" to User "${user.username}"`,
    },
  };
}

/** A write that gives a new user `view` or `edit`, or that gives a namespace's role `secrets` or takes it away. */
export function rbacEvent(serial, namespaces, random) {
  const namespace = `team-${random.int(namespaces)}`;
  const admin = { username: 'platform-admin', groups: ['platform', 'system:authenticated'] };
  if (random() < 0.25) {
    const role = appRole(namespace, random.pick(['secrets', 'pods']));
    return event(serial, admin, ['update', RBAC, 'roles'], role.metadata, role);
  }
  const object = roleBinding(namespace, `new-${serial}`, random.pick(['view', 'edit']), {
    kind: 'User',
    name: `guest-${serial}`,
  });
  return event(serial, admin, ['create', RBAC, 'rolebindings'], object.metadata, object);
}

function ordinaryEvent(serial, namespaces, random) {
  const namespace = `team-${random.int(namespaces)}`;
  const groups = ['system:serviceaccounts', `system:serviceaccounts:${namespace}`, 'system:authenticated'];
  const user = {
    username: `system:serviceaccount:${namespace}:app-${random.int(8)}`,
    uid: '0b7e6f52-91c4-4d0a-8a53-3c2f6f1d9e77',
    groups,
  };
  return event(serial, user, random.pick(TRAFFIC), { namespace, name: `object-${random.int(20)}` });
}

/** Writes a log of about this size, and returns how many of its events are RBAC writes. */
export function writeAuditLog(file, bytes, namespaces, random) {
  const descriptor = openSync(file, 'w');
  let [serial, writes] = [0, 0];
  const next = () => {
    const isWrite = ++serial % (1 / RBAC_SHARE) === 0;
    if (isWrite) writes++;
    return `${JSON.stringify((isWrite ? rbacEvent : ordinaryEvent)(serial, namespaces, random))}\n`;
  };
  for (let written = 0; written < bytes;) written += writeSync(descriptor, Array.from({ length: 1000 }, next).join(''));
  closeSync(descriptor);
  return writes;
}
