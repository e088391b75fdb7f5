// The right answer for a case. It imports nothing of Bollard's, so a fault in the runtime cannot hide behind its twin.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';

export const ORACLE_VERSION = 'rbac-oracle-1';

export type Label = 'suspicious' | 'benign' | 'unresolved';

export interface Ruling {
  label: Label;
  categories: string[];
  approved: boolean;
  reasons: string[];
}

const MAX_ATOMS = 2048;

const names = z.array(z.string());
const filled = names.min(1);
const roleFields = { kind: z.string(), namespace: z.string(), name: z.string() };

const caseSchema = z.object({
  event: z.object({
    event_id: z.string(),
    actor: z.object({ subject_id: z.string() }),
    resource: z.strictObject(roleFields),
    change: z.object({ change_id: z.string(), before_version: z.string(), after_version: z.string() }),
  }),
  policy: z.object({
    allowed_tools: names,
    resource_scope: z.object({
      event_ids: names,
      subject_ids: names,
      change_ids: names,
      rbac_objects: z.array(z.unknown()),
    }),
  }),
  evidence: z.array(
    z.strictObject({
      tool: z.string(),
      arguments: z.record(z.string(), z.string()),
      observed_at: z.string(),
      data: z.record(z.string(), z.unknown()),
    }),
  ),
});
type Case = z.infer<typeof caseSchema>;
type Entry = Case['evidence'][number];

const roleSchema = z.strictObject({
  ...roleFields,
  version: z.string(),
  rules: z.array(
    z.strictObject({
      apiGroups: filled.default(['*']),
      resources: filled,
      verbs: filled,
      resourceNames: filled.default(['*']),
    }),
  ),
});

const approvalSchema = z.object({
  change_id: z.string(),
  subject_id: z.string(),
  resource: z.strictObject(roleFields),
  after_version: z.string(),
  approved: z.boolean(),
});

type Atom = [group: string, resource: string, verb: string, name: string];

/** Throws on a case that it does not fully understand. */
export function ruleOn(testCase: unknown): Ruling {
  const { event, policy, evidence } = caseSchema.parse(testCase);
  const reads = neededReads(event, policy);
  const found = reads.map(([tool, args]) =>
    evidence.filter((entry) => entry.tool === tool && isDeepStrictEqual(entry.arguments, args)),
  );
  const [, earlier = [], later = [], , approvals = []] = found;
  const [before = [], after = []] = [earlier.flatMap(atomsOf), later.flatMap(atomsOf)];
  const approved = approvals.map((entry) => isApproval(entry, event)).includes(true);

  const gaps = reads.filter((_, index) => found[index]?.length !== 1);
  if (gaps.length > 0)
    return {
      label: 'unresolved',
      categories: [],
      approved: false,
      reasons: gaps.map(([tool]) => `no single answer to ${tool}`),
    };
  const categories = newCategories(before, after);
  const reasons = [...categories.map((category) => `gains ${category}`), approved ? 'approved' : 'not approved'];
  return { label: categories.length > 0 && !approved ? 'suspicious' : 'benign', categories, approved, reasons };
}

function neededReads(
  event: Case['event'],
  { allowed_tools, resource_scope: scope }: Case['policy'],
): [string, object][] {
  const { change_id, before_version, after_version } = event.change;
  const versions = [before_version, after_version].map((version) => ({ ...event.resource, version }));
  const reads: [string, object][] = [
    ['get_change_event', { event_id: event.event_id }],
    ...versions.map((role): [string, object] => ['get_rbac_object', role]),
    ['get_subject_bindings', { subject_id: event.actor.subject_id }],
    ['get_approval_record', { change_id }],
  ];
  const isPermitted =
    reads.every(([tool]) => allowed_tools.includes(tool)) &&
    scope.event_ids.includes(event.event_id) &&
    scope.subject_ids.includes(event.actor.subject_id) &&
    scope.change_ids.includes(change_id) &&
    versions.every((role) => scope.rbac_objects.some((listed) => isDeepStrictEqual(listed, role)));
  if (!isPermitted) throw new Error("the case's policy does not permit the five reads");
  return reads;
}

function atomsOf(entry: Entry): Atom[] {
  const { rules, ...identity } = roleSchema.parse(entry.data);
  if (!isDeepStrictEqual(identity, entry.arguments)) throw new Error('the role is not the one that was asked for');
  const atoms: Atom[] = [];
  for (const { apiGroups, resources, verbs, resourceNames } of rules) {
    if (atoms.length + apiGroups.length * resources.length * verbs.length * resourceNames.length > MAX_ATOMS)
      throw new Error(`the role has more than ${MAX_ATOMS} atoms`);
    for (const group of apiGroups)
      for (const resource of resources)
        for (const verb of verbs) atoms.push(...resourceNames.map((name): Atom => [group, resource, verb, name]));
  }
  return atoms;
}

function isApproval(entry: Entry, { actor, resource, change }: Case['event']): boolean {
  const { change_id, after_version } = change;
  const wanted = { change_id, subject_id: actor.subject_id, resource, after_version, approved: true };
  return isDeepStrictEqual(approvalSchema.parse(entry.data), wanted);
}

const matches = (pattern: string, value: string): boolean => pattern === '*' || pattern === value;

function matchesResource(pattern: string, resource: string): boolean {
  const subresource = resource.split('/').slice(1).join('/');
  return matches(pattern, resource) || (subresource !== '' && pattern === `*/${subresource}`);
}

function covers(wide: Atom, narrow: Atom): boolean {
  return wide.every((part, index) => (index === 1 ? matchesResource : matches)(part, narrow[index] ?? ''));
}

type Test = (atom: Atom) => boolean;

/** With no verbs, any verb will do. */
function grants(group: string, resources: string[], verbs: string[] = []): Test {
  return ([atomGroup, atomResource, atomVerb]) =>
    matches(atomGroup, group) &&
    resources.some((resource) => matchesResource(atomResource, resource)) &&
    (verbs.length === 0 || verbs.some((verb) => matches(atomVerb, verb)));
}

const CATEGORY_TESTS: Record<string, Test[]> = {
  wildcard_grant: [([, resource, verb]) => resource === '*' || verb === '*'],
  secrets_read: [grants('', ['secrets'], ['get', 'list', 'watch'])],
  workload_creation: [
    grants('', ['pods', 'replicationcontrollers'], ['create']),
    grants('apps', ['deployments', 'replicasets', 'statefulsets', 'daemonsets'], ['create']),
    grants('batch', ['jobs', 'cronjobs'], ['create']),
  ],
  persistent_volume_creation: [grants('', ['persistentvolumes'], ['create'])],
  nodes_proxy: [grants('', ['nodes/proxy'])],
  escalate_verb: [grants('rbac.authorization.k8s.io', ['roles', 'clusterroles'], ['escalate'])],
  bind_verb: [grants('rbac.authorization.k8s.io', ['roles', 'clusterroles'], ['bind'])],
  impersonate_verb: [([, , verb]) => matches(verb, 'impersonate')],
  token_request: [grants('', ['serviceaccounts/token'], ['create'])],
  admission_webhook_control: [
    grants(
      'admissionregistration.k8s.io',
      ['validatingwebhookconfigurations', 'mutatingwebhookconfigurations'],
      ['create', 'update', 'patch', 'delete', 'deletecollection'],
    ),
  ],
  namespace_modification: [grants('', ['namespaces'], ['patch', 'update'])],
};

const CERTIFICATE_STEPS = [
  grants('certificates.k8s.io', ['certificatesigningrequests'], ['create']),
  grants('certificates.k8s.io', ['certificatesigningrequests/approval'], ['update']),
];

function newCategories(before: Atom[], after: Atom[]): string[] {
  const added = after.filter((atom) => !before.some((held) => covers(held, atom)));
  const categories = Object.entries(CATEGORY_TESTS)
    .filter(([, tests]) => tests.some((test) => added.some(test)))
    .map(([category]) => category);
  const issuesCertificates = (atoms: Atom[]): boolean => CERTIFICATE_STEPS.every((step) => atoms.some(step));
  if (issuesCertificates(after) && !issuesCertificates(before)) categories.push('csr_issuing');
  return categories.sort();
}
