// kubectl asks the cluster what a resource's name means. Offline, the rules that mention it have to say.
import { isBinding, type RbacObject } from './objects.js';

export interface ResourceType {
  group: string;
  resource: string;
}

const SHORT_NAMES = new Map(
  Object.entries({
    cj: 'cronjobs',
    cm: 'configmaps',
    crd: 'customresourcedefinitions',
    csr: 'certificatesigningrequests',
    deploy: 'deployments',
    ds: 'daemonsets',
    ep: 'endpoints',
    hpa: 'horizontalpodautoscalers',
    ing: 'ingresses',
    netpol: 'networkpolicies',
    no: 'nodes',
    ns: 'namespaces',
    pdb: 'poddisruptionbudgets',
    po: 'pods',
    pv: 'persistentvolumes',
    pvc: 'persistentvolumeclaims',
    rc: 'replicationcontrollers',
    rs: 'replicasets',
    sa: 'serviceaccounts',
    sc: 'storageclasses',
    sts: 'statefulsets',
    svc: 'services',
  }),
);

/** The built-in resources that have no namespace, by group. */
const CLUSTER_SCOPED: Record<string, string[]> = {
  '': ['nodes', 'namespaces', 'persistentvolumes', 'users', 'groups'],
  'admissionregistration.k8s.io': ['validating', 'mutating'].flatMap((type) =>
    ['webhookconfigurations', 'admissionpolicies', 'admissionpolicybindings'].map((rest) => type + rest),
  ),
  'apiextensions.k8s.io': ['customresourcedefinitions'],
  'apiregistration.k8s.io': ['apiservices'],
  'certificates.k8s.io': ['certificatesigningrequests', 'signers'],
  'networking.k8s.io': ['ingressclasses'],
  'node.k8s.io': ['runtimeclasses'],
  'rbac.authorization.k8s.io': ['clusterroles', 'clusterrolebindings'],
  'scheduling.k8s.io': ['priorityclasses'],
  'storage.k8s.io': ['storageclasses', 'csidrivers', 'csinodes', 'volumeattachments'],
};

/** Groups that rules still name, though they serve the resource no longer or only as a second view. */
const SECONDARY_GROUPS = ['*', 'extensions', 'metrics.k8s.io'];

export function isClusterScoped({ group, resource }: ResourceType): boolean {
  return Object.hasOwn(CLUSTER_SCOPED, group) && CLUSTER_SCOPED[group]?.includes(resource) === true;
}

/** Reads `deploy`, `secret`, `deployments.apps` or `deployments.v1.apps`. Earlier objects have the first say. */
export function resolveResource(spelled: string, objects: Iterable<RbacObject>): ResourceType | undefined {
  const [word = '', ...qualifiers] = spelled.toLowerCase().split('.');
  if (/^v\d/.test(qualifiers[0] ?? '')) qualifiers.shift();
  const group = spelled.includes('.') ? qualifiers.join('.') : undefined;
  if (word === '*') return { group: group ?? '*', resource: word };
  const spellings = [SHORT_NAMES.get(word) ?? word, `${word}s`, `${word}es`, word.replace(/y$/, 'ies')];
  for (const type of knownTypes(objects)) {
    const inGroup = group === undefined ? !SECONDARY_GROUPS.includes(type.group) : type.group === group;
    if (inGroup && spellings.includes(type.resource)) return type;
  }
  return group === undefined ? undefined : { group, resource: word };
}

function* knownTypes(objects: Iterable<RbacObject>): Generator<ResourceType> {
  for (const [group, resources] of Object.entries(CLUSTER_SCOPED))
    for (const resource of resources) yield { group, resource };
  for (const object of objects) {
    for (const { apiGroups = [], resources = [] } of isBinding(object) ? [] : object.rules) {
      // A rule pairs every group with every resource, so only one with a single group proves a pair.
      const [group, ...others] = apiGroups.filter((name) => !SECONDARY_GROUPS.includes(name));
      if (group === undefined || (others.length > 0 && !resources.every((name) => name === 'events'))) continue;
      for (const name of resources) yield { group, resource: name.split('/')[0] ?? name };
    }
  }
}
