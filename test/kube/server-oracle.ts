// What the real API server says that subjects can do. It shares no code or table with src/rbac.
import { RBAC_PATH } from '../support/control-plane.js';
import { binding, role, rule } from '../support/rbac-objects.js';
import { CALLERS, NAMESPACES, pathOf } from './random-cluster.js';

const RBAC = 'rbac.authorization.k8s.io';
const ADMISSION = 'admissionregistration.k8s.io';

// `VERB RESOURCE [GROUP]`, for every way in which the generator can grant each. A leading ! is cluster-only.
const PROBES = {
  wildcard: ['* * *'],
  'read-secrets': ['get secrets', 'list secrets'],
  'create-workloads': ['create pods', 'create deployments apps'],
  'pod-exec': ['create pods/exec', 'get pods/exec'],
  'inject-containers': ['patch pods/ephemeralcontainers'],
  'create-persistent-volumes': ['!create persistentvolumes'],
  'node-proxy': ['!get nodes/proxy', '!create nodes/proxy'],
  escalate: [`escalate roles ${RBAC}`, `escalate clusterroles ${RBAC}`],
  bind: [`bind roles ${RBAC}`, `bind clusterroles ${RBAC}`],
  impersonate: ['impersonate serviceaccounts', '!impersonate users'],
  'approve-csrs': ['!patch certificatesigningrequests/approval certificates.k8s.io'],
  'create-tokens': ['create serviceaccounts/token'],
  'control-webhooks': ['create', 'patch'].map((verb) => `!${verb} mutatingwebhookconfigurations ${ADMISSION}`),
  'control-admission-policies': ['create', 'patch'].map((verb) => `!${verb} validatingadmissionpolicies ${ADMISSION}`),
  'patch-namespaces': ['patch namespaces'],
};

export async function allowed(plane, spec) {
  const path = '/apis/authorization.k8s.io/v1/subjectaccessreviews';
  const { status, body } = await plane.call('POST', path, { spec }, { user: 'observer' });
  if (status !== 201) throw new Error(body.message);
  return body.status.allowed;
}

/** Each `SUBJECT CAPABILITY SCOPE` that holds. A namespace is listed only where the cluster is not. */
export async function holdings(plane) {
  const found = await Promise.all(
    Object.entries(CALLERS).flatMap(([subject, caller]) =>
      Object.entries(PROBES).map(async ([capability, probes]) => {
        const scopes = await scopesOf(plane, caller, probes);
        return scopes.map((scope) => `${subject} ${capability} ${scope}`);
      }),
    ),
  );
  return new Set(found.flat());
}

async function scopesOf(plane, caller, probes) {
  const holdsIn = async (namespace) => {
    for (const probe of probes.filter((text) => !namespace || !text.startsWith('!'))) {
      const [verb, target, group] = probe.replace('!', '').split(' ');
      const [resource, subresource] = target.split('/');
      if (await allowed(plane, { ...caller, resourceAttributes: { verb, group, resource, subresource, namespace } }))
        return true;
    }
    return false;
  };
  if (await holdsIn('')) return ['cluster'];
  const answers = await Promise.all(NAMESPACES.map(holdsIn));
  return NAMESPACES.filter((_, index) => answers[index]);
}

/** Waits for the aggregation controller, and then for the authoriser's caches. Gives the audit id of its last write. */
export async function settle(plane, step) {
  await plane.until('aggregation has caught up', () => isAggregated(plane));
  const user = `marker-${step}`;
  const markers = (prefix, kind, resource) => [
    role(`${prefix}marker`, [rule('get', resource, '', [user])]),
    binding(`${prefix}marker`, `${kind}/marker`, [`User:${user}`]),
  ];
  let last;
  for (const marker of [...markers('', 'ClusterRole', 'clocks'), ...markers('default/', 'Role', 'watches')])
    last = await plane.call('PUT', `${pathOf(marker)}/marker`, marker);
  for (const resource of ['clocks', 'watches']) {
    const spec = { user, resourceAttributes: { verb: 'get', resource, name: user, namespace: 'default' } };
    await plane.until('the authoriser has caught up', () => allowed(plane, spec));
  }
  return last.auditId;
}

async function isAggregated(plane) {
  const { items } = (await plane.call('GET', `${RBAC_PATH}/clusterroles`, undefined, { user: 'observer' })).body;
  const spelled = (roles) =>
    [...new Set(roles.flatMap(({ rules }) => (rules ?? []).map((one) => JSON.stringify(one))))].sort().join();
  return items
    .filter(({ aggregationRule }) => aggregationRule)
    .every((target) => {
      const [label] = Object.entries(target.aggregationRule.clusterRoleSelectors[0].matchLabels);
      return spelled([target]) === spelled(items.filter(({ metadata }) => metadata.labels?.[label[0]] === label[1]));
    });
}
