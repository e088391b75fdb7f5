// A made-up cluster that writes a consistent audit log. In JavaScript, because the benchmarks use it too.
import { seededRandom } from '../../bench/harness.js';

const GROUP = 'rbac.authorization.k8s.io';
const START = Date.parse('2026-03-02T09:00:00Z');

export const rule = (resource, ...verbs) => ({ apiGroups: [''], resources: [resource], verbs });
export const role = (name, rules, namespace) => ({
  kind: namespace ? 'Role' : 'ClusterRole',
  metadata: { name, namespace },
  rules,
});
/** `to` is `ClusterRole/NAME` or `Role/NAME`, and each subject `User:NAME` or `Group:NAME`. */
export const binding = (name, to, subjects, namespace) => ({
  kind: namespace ? 'RoleBinding' : 'ClusterRoleBinding',
  metadata: { name, namespace },
  roleRef: { apiGroup: GROUP, kind: to.split('/')[0], name: to.split('/')[1] },
  subjects: subjects.map((subject) => ({
    apiGroup: GROUP,
    kind: subject.split(':', 1)[0],
    name: subject.replace(/^\w+:/, ''),
  })),
});

const DEFAULT_ROLES = [
  role('cluster-admin', [{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }]),
  role('admin', [rule('secrets', 'get', 'list'), rule('pods', 'get', 'create')]),
  role('edit', [rule('secrets', 'get'), rule('pods', 'get', 'create')]),
  role('view', [rule('pods', 'get', 'list')]),
];

/** Each method returns the event that the API server would log, a second after the one before. */
export class LoggedCluster {
  #objects = new Map();
  #version = 100;
  #events = 0;

  constructor(objects = []) {
    for (const object of [...DEFAULT_ROLES, ...objects]) this.#store(object);
  }

  snapshot() {
    return JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [...this.#objects.values()] });
  }

  find({ kind, metadata }) {
    return this.#objects.get(`${kind}/${metadata.namespace}/${metadata.name}`);
  }

  put(object, extra) {
    const verb = this.find(object) ? 'update' : 'create';
    return this.#write(verb, this.#store(object), extra);
  }

  /** A write that changes nothing, and so repeats a version. */
  touch(object) {
    return this.#write('patch', this.find(object));
  }

  remove(object) {
    const { kind, metadata } = object;
    this.#objects.delete(`${kind}/${metadata.namespace}/${metadata.name}`);
    this.#version++;
    return this.#write('delete', object, {
      requestObject: undefined,
      responseObject: { kind: 'Status', status: 'Success' },
    });
  }

  /** An ordinary request, logged without bodies. */
  request(username, verb, objectRef, groups = []) {
    const user = { username, groups: [...groups, 'system:authenticated'] };
    const requestURI = `/api/v1/namespaces/${objectRef.namespace}/${objectRef.resource}/${objectRef.name ?? ''}`;
    return this.#event({ level: 'Metadata', requestURI, verb, user, objectRef: { ...objectRef, apiVersion: 'v1' } });
  }

  #store(object) {
    const { kind, metadata } = object;
    const uid = this.find(object)?.metadata.uid ?? `uid-${this.#version}`;
    const stored = {
      apiVersion: `${GROUP}/v1`,
      ...object,
      metadata: { ...metadata, uid, resourceVersion: String(++this.#version) },
    };
    this.#objects.set(`${kind}/${metadata.namespace}/${metadata.name}`, stored);
    return stored;
  }

  #write(verb, object, extra) {
    const { name, namespace } = object.metadata;
    const resource = `${object.kind.toLowerCase()}s`;
    const objectRef = { resource, namespace, name, apiGroup: GROUP, apiVersion: 'v1' };
    const user = { username: 'operator', groups: ['system:authenticated'] };
    const requestURI = `/apis/${GROUP}/v1/${namespace ? `namespaces/${namespace}/` : ''}${resource}`;
    const bodies = { requestObject: object, responseObject: object };
    return this.#event({ level: 'RequestResponse', requestURI, verb, user, objectRef, ...bodies, ...extra });
  }

  #event({ level, requestURI, verb, user, objectRef, ...rest }) {
    const time = new Date(START + 1000 * ++this.#events).toISOString();
    return {
      kind: 'Event',
      apiVersion: 'audit.k8s.io/v1',
      level,
      auditID: `00000000-0000-4000-8000-${String(this.#events).padStart(12, '0')}`,
      stage: 'ResponseComplete',
      requestURI,
      verb,
      user,
      sourceIPs: ['192.0.2.10'],
      userAgent: 'kubectl/v1.34.3 (linux/amd64) kubernetes/df11db1',
      objectRef,
      responseStatus: { metadata: {}, code: verb === 'create' ? 201 : 200 },
      ...rest,
      requestReceivedTimestamp: time.replace('Z', '000Z'),
      stageTimestamp: time.replace('Z', '500Z'),
      annotations: {
        'authorization.k8s.io/decision': 'allow',
        'authorization.k8s.io/reason': `RBAC: allowed by ClusterRoleBinding "platform" of ClusterRole "platform" to User "${user.username}"`,
      },
    };
  }
}

/** One random write. Few names, so that writes depend on each other and their order matters. */
export function randomWrite(cluster, random, names = 6) {
  const [namespace, number] = [random.pick(['shop', 'bank']), random.int(names)];
  const rules = [rule(random.pick(['secrets', 'pods', 'configmaps']), random.pick(['get', 'create']))];
  const to = number % 3 === 0 ? 'ClusterRole/edit' : `Role/role-${number}`;
  const subjects = [`User:user-${random.int(names)}`];
  const object =
    random() < 0.4 ? role(`role-${number}`, rules, namespace) : binding(`binding-${number}`, to, subjects, namespace);
  const roll = cluster.find(object) ? random() : 1;
  if (roll < 0.3) return cluster.remove(object);
  return roll < 0.4 ? cluster.touch(object) : cluster.put(object);
}

/** A snapshot and the writes after it. */
export function randomHistory(seed, count, names) {
  const [cluster, random] = [new LoggedCluster(), seededRandom(seed)];
  const snapshot = cluster.snapshot();
  return { snapshot, events: Array.from({ length: count }, () => randomWrite(cluster, random, names)), cluster };
}

export function shuffled(items, seed) {
  const random = seededRandom(seed);
  const keyed = items.map((item) => [random(), item]);
  return keyed.sort(([one], [other]) => one - other).map(([, item]) => item);
}

export const asLog = (events) => events.map((event) => `${JSON.stringify(event)}\n`).join('');

export function approvalOf({ kind, metadata }, extra) {
  const window = { not_before: '2026-03-02T00:00:00Z', not_after: '2026-03-03T00:00:00Z' };
  return {
    id: `CHG-${metadata.name}`,
    approved: true,
    approver: 'lead',
    resource: { kind, ...metadata },
    ...window,
    ...extra,
  };
}

/** What must not depend on how or when the events were delivered, by event id. */
export function verdictsOf(results) {
  const lasting = ({ timestamps, revision, cause, budget_usage, ...rest }) => ({
    ...rest,
    budget_usage: { ...budget_usage, runtime_seconds: 0 },
  });
  return Object.fromEntries(results.map((result) => [result.event_id, lasting(result)]));
}
