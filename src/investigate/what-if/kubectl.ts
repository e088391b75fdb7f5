// What a kubectl command would write, as manifests.
import { parseArgs } from 'node:util';
import { defaultObjects } from '../../rbac/defaults.js';
import {
  isBinding,
  isNamespaced,
  RBAC_KINDS,
  type PolicyRule,
  type RbacKind,
  type RbacObject,
} from '../../rbac/objects.js';
import { resolveResource } from '../../rbac/resource-names.js';
import { parseSelector } from '../../rbac/selectors.js';
import { accountSubject, groupSubject, userSubject, type Subject } from '../../rbac/subjects.js';
import { AWS_AUTH } from '../sources/aws-auth.js';

export interface KubectlWrites {
  namespace: string;
  dryRun: boolean;
  /** Built from flags, as by `create rolebinding`. */
  objects: RbacObject[];
  /** The values of `-f`. */
  files: string[];
  /** It only creates, so nobody is bound to a role of its making yet. */
  createsOnly: boolean;
  /** A write to access whose result depends on what is in the cluster. */
  unresolved?: string;
}

const VALUE_FLAGS = `aggregation-rule as as-group as-uid cache-dir certificate-authority client-certificate client-key
  cluster clusterrole context field-manager group kubeconfig non-resource-url password patch-file profile profile-output
  request-timeout resource resource-name role serviceaccount template tls-server-name token type user username verb`;
const SHORT_FLAGS = {
  filename: 'f',
  kustomize: 'k',
  namespace: 'n',
  output: 'o',
  patch: 'p',
  selector: 'l',
  server: 's',
  v: 'v',
};
const OPTIONS = Object.fromEntries<{ type: 'string'; short?: string }>([
  ...VALUE_FLAGS.split(/\s+/).map((name) => [name, { type: 'string' }] as const),
  ...Object.entries(SHORT_FLAGS).map(([name, short]) => [name, { type: 'string', short }] as const),
]);

class Flags {
  readonly words: string[] = [];
  private readonly given: [name: string, value: string][] = [];

  constructor(args: readonly string[]) {
    for (const token of parseArgs({ args: [...args], options: OPTIONS, strict: false, tokens: true }).tokens) {
      if (token.kind === 'positional') this.words.push(token.value);
      if (token.kind === 'option') this.given.push([token.name, (token.value ?? 'true').replace(/^=/, '')]);
    }
  }

  all(name: string): string[] {
    return this.given.filter(([given]) => given === name).map(([, value]) => value);
  }

  list(name: string): string[] {
    return this.all(name).flatMap((value) => value.split(','));
  }

  last(name: string): string | undefined {
    return this.all(name).at(-1);
  }
}

/** `args` are the words after `kubectl`. */
export function readKubectl(args: readonly string[]): KubectlWrites {
  const flags = new Flags(args);
  const [command = '', ...operands] = flags.words;
  const namespace = flags.last('namespace') ?? 'default';
  const applies =
    ['apply', 'create', 'replace'].includes(command) || (command === 'auth' && operands[0] === 'reconcile');
  return {
    namespace,
    dryRun: ['client', 'server', 'true'].includes(flags.last('dry-run') ?? ''),
    objects: [],
    files: applies ? flags.list('filename') : [],
    createsOnly: command === 'create',
    ...(command === 'create' && created(operands, flags, namespace)),
    ...(command === 'set' && operands[0] === 'subject' && withSubjects(operands.slice(1), flags, namespace)),
    ...(['patch', 'edit', 'label'].includes(command) && edited(command, operands)),
  };
}

function kindOf(word = ''): RbacKind | undefined {
  const type = word.toLowerCase().split(/[./]/)[0];
  return RBAC_KINDS.find((kind) => type === kind.toLowerCase() || type === `${kind.toLowerCase()}s`);
}

function nameOf([first = '', second = '']: string[]): string {
  return first.includes('/') ? first.slice(first.indexOf('/') + 1) : second;
}

function created(operands: string[], flags: Flags, namespace: string): Partial<KubectlWrites> {
  const kind = kindOf(operands[0]);
  if (!kind) return {};
  const id = { name: nameOf(operands), namespace: isNamespaced(kind) ? namespace : undefined };
  if (kind === 'Role' || kind === 'ClusterRole') {
    const aggregates = flags.all('aggregation-rule').map((selector) => parseSelector(selector) ?? {});
    return { objects: [{ kind, ...id, rules: rulesOf(flags), ...(aggregates.length > 0 && { aggregates }) }] };
  }
  const clusterRole = flags.last('clusterrole');
  const roleRef = {
    kind: clusterRole ? ('ClusterRole' as const) : ('Role' as const),
    name: clusterRole ?? flags.last('role') ?? '',
  };
  return { objects: [{ kind, ...id, roleRef, subjects: subjectsOf(flags, namespace) }] };
}

function rulesOf(flags: Flags): PolicyRule[] {
  const names = flags.all('resource-name');
  const defaults = defaultObjects();
  return flags.list('resource').map((spelled) => {
    const [type = '', subresource] = spelled.split('/');
    const { group, resource } = resolveResource(type, defaults) ?? { group: '', resource: type };
    const resources = [subresource ? `${resource}/${subresource}` : resource];
    return {
      verbs: flags.list('verb'),
      apiGroups: [group],
      resources,
      ...(names.length > 0 && { resourceNames: names }),
    };
  });
}

function subjectsOf(flags: Flags, namespace: string): Subject[] {
  const accounts = flags.all('serviceaccount').map((account) => {
    const [name = '', owner] = account.split(':').reverse();
    return accountSubject(owner || namespace, name);
  });
  return [...flags.all('user').map(userSubject), ...flags.all('group').map(groupSubject), ...accounts];
}

function withSubjects(operands: string[], flags: Flags, namespace: string): Partial<KubectlWrites> {
  const [kind, name] = [kindOf(operands[0]), nameOf(operands)];
  const known = defaultObjects()
    .filter(isBinding)
    .find((binding) => binding.kind === kind && binding.name === name);
  if (known) return { objects: [{ ...known, subjects: [...known.subjects, ...subjectsOf(flags, namespace)] }] };
  return flags.last('local') === 'true'
    ? {}
    : { unresolved: 'it adds subjects to a binding whose role is known only to the cluster' };
}

function edited(command: string, operands: string[]): Partial<KubectlWrites> {
  const kind = kindOf(operands[0]);
  if (command === 'label') {
    const aggregates =
      kind === 'ClusterRole' && operands.some((word) => word.includes('aggregate') && word.includes('='));
    return aggregates ? { unresolved: "it aggregates a role's rules into another role" } : {};
  }
  const isAwsAuth = /^(?:cm|configmaps?)\b/i.test(operands[0] ?? '') && nameOf(operands) === AWS_AUTH.name;
  return kind || isAwsAuth
    ? {
        unresolved: `it changes ${kind ? `a ${kind}` : AWS_AUTH.name} in place, so what it grants depends on the cluster`,
      }
    : {};
}
