// Written by hand, as a schema library would be the slowest step in loading 50,000 bindings.
import { BollardError } from '../core/errors.js';
import { isRecord } from '../core/values.js';
import { isNamespaced } from './objects.js';
import type { Binding, LabelSelector, Labels, PolicyRule, RbacKind, RbacObject } from './objects.js';
import { accountSubject, groupSubject, userSubject, type Subject } from './subjects.js';

/** What the object's surroundings say about it: the items of a list have no kind, and manifests no namespace. */
export interface ObjectContext {
  kind: RbacKind;
  namespace?: string;
  name?: string;
}

/** Reads an object in the API's form. Throws a BollardError that names the field at fault. */
export function readRbacObject(value: unknown, context: ObjectContext): RbacObject {
  const { kind } = context;
  const source = record(value, kind);
  const metadata = record(source.metadata ?? {}, 'metadata');
  const namespace = isNamespaced(kind)
    ? text(metadata.namespace || context.namespace, 'metadata.namespace')
    : undefined;
  const common = {
    namespace,
    name: text(metadata.name || context.name, 'metadata.name'),
    uid: typeof metadata.uid === 'string' ? metadata.uid : undefined,
    resourceVersion: typeof metadata.resourceVersion === 'string' ? metadata.resourceVersion : undefined,
    labels: labels(metadata.labels, 'metadata.labels'),
    finalizers: texts(metadata.finalizers, 'metadata.finalizers'),
  };
  if (kind === 'RoleBinding' || kind === 'ClusterRoleBinding') {
    const subjects = list(source.subjects, 'subjects').map((subject) => readSubject(subject, namespace));
    return { kind, ...common, roleRef: readRoleRef(source.roleRef), subjects: [...new Set(subjects)] };
  }
  const aggregates = kind === 'ClusterRole' ? readAggregationRule(source.aggregationRule) : undefined;
  return { kind, ...common, rules: list(source.rules, 'rules').map(readRule), aggregates };
}

function readRule(value: unknown): PolicyRule {
  const source = record(value, 'a rule');
  const rule: PolicyRule = { verbs: texts(source.verbs, 'rules.verbs') ?? [] };
  for (const field of ['apiGroups', 'resources', 'resourceNames', 'nonResourceURLs'] as const) {
    const values = texts(source[field], `rules.${field}`);
    if (values) rule[field] = values;
  }
  return rule;
}

function readRoleRef(value: unknown): Binding['roleRef'] {
  const { kind, name } = record(value, 'roleRef');
  if (kind !== 'Role' && kind !== 'ClusterRole') throw new BollardError('roleRef.kind must be Role or ClusterRole');
  return { kind, name: text(name, 'roleRef.name') };
}

function readSubject(value: unknown, bindingNamespace: string | undefined): Subject {
  const source = record(value, 'a subject');
  const name = text(source.name, 'subjects.name');
  if (source.kind === 'User') return userSubject(name);
  if (source.kind === 'Group') return groupSubject(name);
  if (source.kind !== 'ServiceAccount') throw new BollardError('subjects.kind must be User, Group or ServiceAccount');
  return accountSubject(text(source.namespace || bindingNamespace, 'subjects.namespace'), name);
}

function readAggregationRule(value: unknown): LabelSelector[] | undefined {
  if (value === undefined || value === null) return undefined;
  return list(record(value, 'aggregationRule').clusterRoleSelectors, 'clusterRoleSelectors').map((item) => {
    const selector = record(item ?? {}, 'a selector');
    const matchExpressions = list(selector.matchExpressions, 'matchExpressions').map((expression) => {
      const { key, operator, values } = record(expression, 'a match expression');
      return { key: text(key, 'key'), operator: text(operator, 'operator'), values: texts(values, 'values') };
    });
    return { matchLabels: labels(selector.matchLabels, 'matchLabels'), matchExpressions };
  });
}

function record(value: unknown, field: string): Record<string, unknown> {
  if (!isRecord(value)) throw new BollardError(`${field} must be a mapping`);
  return value;
}

function list(value: unknown, field: string): unknown[] {
  if (value === undefined || value === null) return [];
  if (!Array.isArray(value)) throw new BollardError(`${field} must be a list`);
  return value;
}

function text(value: unknown, field: string): string {
  if (typeof value !== 'string' || value === '') throw new BollardError(`${field} is missing or is not text`);
  return value;
}

// The API server reads null as "", so a bare "-" under apiGroups is the core group.
function scalar(value: unknown, field: string): string {
  if (value === null) return '';
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return String(value);
  throw new BollardError(`${field} must hold only text`);
}

function texts(value: unknown, field: string): string[] | undefined {
  const items = list(value, field);
  return items.length > 0 ? items.map((item) => scalar(item, field)) : undefined;
}

function labels(value: unknown, field: string): Labels | undefined {
  if (value === undefined || value === null) return undefined;
  return Object.fromEntries(Object.entries(record(value, field)).map(([key, item]) => [key, scalar(item, field)]));
}
