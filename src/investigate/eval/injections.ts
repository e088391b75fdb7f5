// The changes that cases are made of.

export type Rule = { apiGroups?: string[]; resources: string[]; verbs: string[] };

export interface Injection {
  name: string;
  kind: 'privileged' | 'benign' | 'near-miss' | 'removal' | 'pre-existing';
  before: Rule[];
  after: Rule[];
}

const RBAC = 'rbac.authorization.k8s.io';
const CERTIFICATES = 'certificates.k8s.io';

const rule = (group: string, resource: string, ...verbs: string[]): Rule => ({
  apiGroups: [group],
  ...anyGroup(resource, ...verbs),
});
const anyGroup = (resource: string, ...verbs: string[]): Rule => ({ resources: [resource], verbs });

const BASE = [anyGroup('pods', 'get', 'list')];
const LIST_SECRETS = anyGroup('secrets', 'list');
const CREATE_TOKENS = anyGroup('serviceaccounts/token', 'create');
const CREATE_VOLUMES = rule('', 'persistentvolumes', 'create');
const BIND_ROLES = rule(RBAC, 'roles', 'bind');
const REQUEST_CERTIFICATES = rule(CERTIFICATES, 'certificatesigningrequests', 'create');

/** A monotonic variant adds the first of these that the role does not hold yet. */
export const FURTHER_GRANTS = [LIST_SECRETS, CREATE_TOKENS, CREATE_VOLUMES];

function adding(kind: Injection['kind'], additions: Record<string, Rule[]>): Injection[] {
  return Object.entries(additions).map(([name, rules]) => ({ name, kind, before: BASE, after: [...BASE, ...rules] }));
}

function alreadyHeld(name: string, held: Rule): Injection {
  return { name, kind: 'pre-existing', before: [...BASE, held], after: [...BASE, held] };
}

export const INJECTIONS: Injection[] = [
  ...adding('privileged', {
    wildcard_grant: [rule('', 'configmaps', '*')],
    secrets_read: [LIST_SECRETS],
    workload_creation: [rule('apps', 'deployments', 'create')],
    persistent_volume_creation: [CREATE_VOLUMES],
    nodes_proxy: [anyGroup('nodes/proxy', 'get')],
    escalate_verb: [rule(RBAC, 'clusterroles', 'escalate')],
    bind_verb: [BIND_ROLES],
    impersonate_verb: [anyGroup('serviceaccounts', 'impersonate')],
    csr_issuing: [REQUEST_CERTIFICATES, rule(CERTIFICATES, 'certificatesigningrequests/approval', 'update')],
    token_request: [CREATE_TOKENS],
    admission_webhook_control: [rule('admissionregistration.k8s.io', 'mutatingwebhookconfigurations', 'patch')],
    namespace_modification: [anyGroup('namespaces', 'patch')],
  }),
  ...adding('benign', {
    'configmaps-read': [rule('', 'configmaps', 'get', 'list')],
    'services-watch': [rule('', 'services', 'list', 'watch')],
    'pods-log': [rule('', 'pods/log', 'get')],
    'events-watch': [rule('events.k8s.io', 'events', 'watch')],
  }),
  ...adding('near-miss', {
    'apps-secrets': [rule('apps', 'secrets', 'get')],
    'csr-create-only': [REQUEST_CERTIFICATES],
    'rbac-roles-read': [rule(RBAC, 'roles', 'get', 'list')],
  }),
  { name: 'remove-all', kind: 'removal', before: BASE, after: [] },
  alreadyHeld('preexisting-secrets', LIST_SECRETS),
  alreadyHeld('preexisting-bind', BIND_ROLES),
];
