// Seeded changes and questions over so few names that they keep colliding.
import { RBAC_PATH } from '../support/control-plane.js';
import { aggregator, binding, role } from '../support/rbac-objects.js';

export const NAMESPACES = ['red', 'blue'];
const RBAC = 'rbac.authorization.k8s.io';
const signedIn = (user, ...groups) => ({ user, groups: [...groups, 'system:authenticated'] });
const accounts = (namespace) => ['system:serviceaccounts', `system:serviceaccounts:${namespace}`];

/** Each subject, with a caller who is that subject and no more. */
export const CALLERS = {
  'User:ana': signedIn('ana'),
  'User:bo': signedIn('bo'),
  'Group:ops': signedIn('someone', 'ops'),
  'ServiceAccount:red/bot': signedIn('system:serviceaccount:red:bot', ...accounts('red')),
  'ServiceAccount:blue/bot': signedIn('system:serviceaccount:blue:bot', ...accounts('blue')),
  'Group:system:serviceaccounts:red': signedIn('someone', ...accounts('red')),
};

const GROUPS = {
  '': 'secrets pods pods/exec pods/log pods/ephemeralcontainers */exec serviceaccounts serviceaccounts/token users namespaces nodes/proxy persistentvolumes',
  apps: 'deployments deployments/scale */scale secrets',
  [RBAC]: 'roles clusterroles',
  'certificates.k8s.io': 'certificatesigningrequests/approval',
  'admissionregistration.k8s.io': 'mutatingwebhookconfigurations validatingadmissionpolicies',
};
const VERBS = ['get', 'list', 'create', 'create', 'patch', 'bind', 'escalate', 'impersonate'];
const URLS = ['/metrics', '/logs/*', '/logs', '*'];
const LABELS = [{}, {}, { team: 'shared' }, { 'rbac.authorization.k8s.io/aggregate-to-view': 'true' }];

export const STARTING_OBJECTS = [aggregator('shared', { team: 'shared' })];

export function pathOf({ kind, metadata: { namespace } }) {
  return `${RBAC_PATH}${namespace ? `/namespaces/${namespace}` : ''}/${kind.toLowerCase()}s`;
}

export function generator(random) {
  const { pick } = random;
  const sometimes = (chance) => random() < chance;
  const some = (make, most) => Array.from({ length: 1 + random.int(most) }, make);
  const orStar = (value, chance) => (sometimes(chance) ? '*' : value);
  const resourceIn = (group) => pick(GROUPS[group].split(' '));
  const anyGroup = () => pick(['', '', '', ...Object.keys(GROUPS)]);

  function rule(clusterWide) {
    if (clusterWide && sometimes(0.15)) return { verbs: [orStar('get', 0.3)], nonResourceURLs: [pick(URLS)] };
    const group = anyGroup();
    return {
      verbs: some(() => orStar(pick(VERBS), 0.15), 3),
      apiGroups: [orStar(group, 0.15)],
      resources: some(() => orStar(resourceIn(group), 0.05), 3),
      ...(sometimes(0.15) && { resourceNames: ['one'] }),
    };
  }

  function object() {
    const namespace = sometimes(0.6) ? pick(NAMESPACES) : undefined;
    const path = (name) => (namespace ? `${namespace}/${name}` : name);
    if (sometimes(0.5))
      return role(
        path(pick(['r1', 'r2'])),
        some(() => rule(!namespace), 3),
        { labels: pick(LABELS) },
      );
    const roles = ['r1', 'r2', 'shared', 'view'].map((name) => `ClusterRole/${name}`);
    const roleRef = pick(namespace ? [...roles, 'Role/r1', 'Role/r2', 'ClusterRole/edit'] : roles);
    // The name follows the role, since a binding's role cannot be changed.
    const name = roleRef.toLowerCase().replace('/', '-');
    return binding(
      path(name),
      roleRef,
      some(() => pick(Object.keys(CALLERS)), 2),
      { labels: { made: 'randomly' } },
    );
  }

  /** The arguments of one `plane.call`. Some are refused, and that is part of the test. */
  function change() {
    const body = object();
    const one = `${pathOf(body)}/${body.metadata.name}`;
    const apply = { headers: { 'content-type': 'application/apply-patch+yaml' } };
    const roll = random();
    if (roll < 0.6) return ['PATCH', `${one}?fieldManager=test&force=true`, body, apply];
    if (roll < 0.72) return ['PUT', one, body];
    if (roll < 0.82) return ['POST', pathOf(body), body];
    if (roll < 0.86) return ['PATCH', `${one}?fieldManager=test&force=true&dryRun=All`, body, apply];
    if (roll < 0.9) return ['DELETE', `${pathOf(body)}?labelSelector=made%3Drandomly`];
    return ['DELETE', one, sometimes(0.3) ? { dryRun: ['All'] } : undefined];
  }

  function review() {
    const caller = pick([
      ...Object.values(CALLERS),
      { user: 'bot' },
      { groups: ['ops'] },
      { user: 'x', groups: ['system:unauthenticated'] },
    ]);
    if (sometimes(0.1))
      return {
        ...caller,
        nonResourceAttributes: { verb: pick(['get', 'post']), path: pick([...URLS, '/logs/a', '/healthz']) },
      };
    const group = anyGroup();
    const [resource, subresource] = resourceIn(group).split('/');
    const verb = orStar(pick([...VERBS, 'get', 'watch']), 0.05);
    const place = { namespace: pick([...NAMESPACES, '']), name: pick(['', 'one', 'two']) };
    return { ...caller, resourceAttributes: { verb, group: orStar(group, 0.05), resource, subresource, ...place } };
  }

  return { change, review };
}
