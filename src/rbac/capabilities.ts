// The access that lets a subject take more access, after the Kubernetes documentation's list of escalation risks.
import { RBAC_GROUP, type PolicyRule } from './objects.js';
import { ruleReaches, type ResourceAccess } from './rules.js';

interface Permission extends ResourceAccess {
  /** The resource has no namespace, so a RoleBinding cannot grant it. */
  clusterOnly: boolean;
}

function on(group: string, resources: string[], verbs: string[], clusterOnly = false): Permission[] {
  return resources.flatMap((resource) => verbs.map((verb) => ({ verb, group, resource, clusterOnly })));
}

const CLUSTER_ONLY = true;
const ADMISSION = 'admissionregistration.k8s.io';
const WRITES = ['create', 'update', 'patch', 'delete', 'deletecollection'];

const DEFINITIONS = {
  wildcard: { meaning: 'do anything', permissions: on('*', ['*'], ['*']) },
  'read-secrets': { meaning: 'read secrets', permissions: on('', ['secrets'], ['get', 'list', 'watch']) },
  'create-workloads': {
    meaning: 'create workloads',
    permissions: [
      ...on('', ['pods', 'replicationcontrollers'], ['create']),
      ...on('apps', ['deployments', 'replicasets', 'statefulsets', 'daemonsets'], ['create']),
      ...on('batch', ['jobs', 'cronjobs'], ['create']),
    ],
  },
  'pod-exec': {
    meaning: 'run commands in pods',
    permissions: on('', ['pods/exec'], ['create', 'get']),
  },
  'create-persistent-volumes': {
    meaning: 'create persistent volumes',
    permissions: on('', ['persistentvolumes'], ['create'], CLUSTER_ONLY),
  },
  'node-proxy': {
    meaning: 'reach the kubelet API',
    permissions: on('', ['nodes/proxy'], ['get', 'create'], CLUSTER_ONLY),
  },
  escalate: {
    meaning: 'write roles beyond its own access',
    permissions: on(RBAC_GROUP, ['roles', 'clusterroles'], ['escalate']),
  },
  bind: {
    meaning: 'bind roles beyond its own access',
    permissions: on(RBAC_GROUP, ['roles', 'clusterroles'], ['bind']),
  },
  impersonate: {
    meaning: 'impersonate others',
    permissions: [
      ...on('', ['serviceaccounts'], ['impersonate']),
      ...on('', ['users', 'groups'], ['impersonate'], CLUSTER_ONLY),
    ],
  },
  'approve-csrs': {
    meaning: 'approve certificates',
    permissions: on('certificates.k8s.io', ['certificatesigningrequests/approval'], ['update', 'patch'], CLUSTER_ONLY),
  },
  'create-tokens': {
    meaning: 'mint service account tokens',
    permissions: on('', ['serviceaccounts/token'], ['create']),
  },
  'control-webhooks': {
    meaning: 'control admission webhooks',
    permissions: on(
      ADMISSION,
      ['validatingwebhookconfigurations', 'mutatingwebhookconfigurations'],
      WRITES,
      CLUSTER_ONLY,
    ),
  },
  'patch-namespaces': { meaning: 'relabel namespaces', permissions: on('', ['namespaces'], ['patch', 'update']) },
  'inject-containers': {
    meaning: 'add containers to running pods',
    permissions: on('', ['pods/ephemeralcontainers'], ['patch', 'update']),
  },
  'control-admission-policies': {
    meaning: 'control admission policies',
    permissions: on(
      ADMISSION,
      ['validating', 'mutating'].flatMap((type) => [`${type}admissionpolicies`, `${type}admissionpolicybindings`]),
      WRITES,
      CLUSTER_ONLY,
    ),
  },
};

export type Capability = keyof typeof DEFINITIONS;
export const CAPABILITIES = Object.keys(DEFINITIONS) as Capability[];

/** How far a capability goes: every object, or only those named, as `RESOURCE/NAME`. */
export type Extent = 'all' | ReadonlySet<string>;
export type Holdings = Map<Capability, Extent>;

/** Completes "can …". */
export function meaningOf(capability: Capability): string {
  return DEFINITIONS[capability].meaning;
}

function permissionsOf(capability: Capability): readonly Permission[] {
  return DEFINITIONS[capability].permissions;
}

/** What these rules give when they are bound across the cluster, or else in one namespace. */
export function holdingsOf(rules: readonly PolicyRule[], clusterWide: boolean): Holdings {
  const holdings: Holdings = new Map();
  for (const capability of CAPABILITIES) {
    const names = new Set<string>();
    let all = false;
    for (const permission of permissionsOf(capability)) {
      if (permission.clusterOnly && !clusterWide) continue;
      for (const rule of rules) {
        if (!ruleReaches(rule, permission)) continue;
        // A request with no name matches the name "".
        if (!rule.resourceNames || rule.resourceNames.includes('')) all = true;
        else if (takesName(permission)) for (const name of rule.resourceNames) names.add(nameIn(permission, name));
      }
    }
    if (all || names.size > 0) holdings.set(capability, all ? 'all' : names);
  }
  return holdings;
}

export function nameIn({ resource }: ResourceAccess, name: string): string {
  return `${resource.split('/')[0]}/${name}`;
}

// These requests are authorised before any object has a name, so a rule with resourceNames never allows them.
function takesName({ verb, resource }: Permission): boolean {
  return verb !== 'deletecollection' && (verb !== 'create' || resource.includes('/'));
}

export function addHoldings(total: Holdings, more: Holdings): void {
  for (const [capability, extent] of more) {
    const held = total.get(capability);
    if (held === undefined || extent === 'all') total.set(capability, extent);
    else if (held !== 'all') total.set(capability, new Set([...held, ...extent]));
  }
}

/** The part of `extent` that `held` does not cover, or undefined when there is none. */
export function beyond(extent: Extent, held: Extent | undefined): Extent | undefined {
  if (held === 'all') return undefined;
  if (extent === 'all' || held === undefined) return extent;
  const names = new Set([...extent].filter((name) => !held.has(name)));
  return names.size > 0 ? names : undefined;
}

const CAPABILITY_OF_REQUEST = new Map(
  CAPABILITIES.flatMap((capability) =>
    permissionsOf(capability).map(({ verb, group, resource }) => [`${verb} ${group} ${resource}`, capability] as const),
  ),
);

/** The capability that a request exercises, if any. */
export function capabilityUsedBy({ verb, group, resource }: ResourceAccess): Capability | undefined {
  return CAPABILITY_OF_REQUEST.get(`${verb} ${group} ${resource}`);
}
