// What a fixture's role newly grants, by the RBAC engine's matchers and the categories that fixtures are labelled with.
import { z } from 'zod';
import { holdingsOf, meaningOf, type Capability } from '../../rbac/capabilities.js';
import type { PolicyRule } from '../../rbac/objects.js';
import { ruleAllows, ruleReaches, type ResourceAccess } from '../../rbac/rules.js';
import { MAX_PERMISSIONS } from './limits.js';

const list = z.array(z.string()).min(1);
const ruleSchema = z.strictObject({
  apiGroups: list.default(['*']),
  resources: list,
  verbs: list,
  resourceNames: list.optional(),
});
type Rule = z.infer<typeof ruleSchema>;

const sizeOf = (rule: Rule): number =>
  rule.apiGroups.length * rule.resources.length * rule.verbs.length * (rule.resourceNames?.length ?? 1);

export const rulesSchema = z
  .array(ruleSchema)
  .refine((rules) => rules.reduce((sum, rule) => sum + sizeOf(rule), 0) <= MAX_PERMISSIONS);

/** Those that mean the same in a fixture as in a cluster. */
const SHARED_CAPABILITIES: Capability[] = [
  'read-secrets',
  'create-workloads',
  'create-persistent-volumes',
  'escalate',
  'bind',
  'create-tokens',
  'control-webhooks',
  'patch-namespaces',
];

/** Each completes "can …". */
export function dangerousGains(before: Rule[], after: Rule[]): string[] {
  const added = after.flatMap(permissionsIn).filter((access) => !before.some((rule) => ruleAllows(rule, access)));
  const holdings = holdingsOf(added.map(asRule), true);
  const isWildcard = ({ verb, resource }: ResourceAccess): boolean => verb === '*' || resource === '*';
  const reachesKubelet = (access: ResourceAccess): boolean =>
    ruleReaches(asRule(access), { verb: access.verb, group: '', resource: 'nodes/proxy' });
  return [
    added.some(isWildcard) && 'use a wildcard',
    ...SHARED_CAPABILITIES.map((capability) => holdings.has(capability) && meaningOf(capability)),
    added.some(reachesKubelet) && meaningOf('node-proxy'),
    added.some(({ verb }) => verb === 'impersonate') && meaningOf('impersonate'),
    issuesCertificates(after) && !issuesCertificates(before) && 'issue certificates',
  ].filter((gain) => gain !== false);
}

function permissionsIn({ apiGroups, resources, verbs, resourceNames }: Rule): ResourceAccess[] {
  return apiGroups.flatMap((group) =>
    resources.flatMap((resource) =>
      verbs.flatMap((verb) => (resourceNames ?? [undefined]).map((name) => ({ group, resource, verb, name }))),
    ),
  );
}

// Without the name, since naming an object does not make a category harmless.
function asRule({ group, resource, verb }: ResourceAccess): PolicyRule {
  return { apiGroups: [group], resources: [resource], verbs: [verb] };
}

function issuesCertificates(rules: Rule[]): boolean {
  const may = (verb: string, resource: string): boolean =>
    rules.some((rule) => ruleReaches(rule, { verb, group: 'certificates.k8s.io', resource }));
  return may('create', 'certificatesigningrequests') && may('update', 'certificatesigningrequests/approval');
}
