// RBAC objects, cut down to the fields that decide access.
import type { Subject } from './subjects.js';

export const RBAC_GROUP = 'rbac.authorization.k8s.io';

export const RESOURCE_OF_KIND = {
  Role: 'roles',
  ClusterRole: 'clusterroles',
  RoleBinding: 'rolebindings',
  ClusterRoleBinding: 'clusterrolebindings',
} as const;

export type RbacKind = keyof typeof RESOURCE_OF_KIND;
export const RBAC_KINDS = Object.keys(RESOURCE_OF_KIND) as RbacKind[];

export interface PolicyRule {
  verbs: string[];
  apiGroups?: string[];
  resources?: string[];
  resourceNames?: string[];
  nonResourceURLs?: string[];
}

export type Labels = Record<string, string>;

export interface LabelSelector {
  matchLabels?: Labels;
  matchExpressions?: { key: string; operator: string; values?: string[] }[];
}

export interface ObjectId {
  kind: string;
  namespace?: string;
  name: string;
}

interface Metadata extends ObjectId {
  uid?: string;
  resourceVersion?: string;
  labels?: Labels;
  finalizers?: string[];
}

export interface Role extends Metadata {
  kind: 'Role' | 'ClusterRole';
  rules: PolicyRule[];
  /** The selectors of its `aggregationRule`. */
  aggregates?: LabelSelector[];
}

export interface Binding extends Metadata {
  kind: 'RoleBinding' | 'ClusterRoleBinding';
  roleRef: { kind: Role['kind']; name: string };
  subjects: Subject[];
}

export type RbacObject = Role | Binding;

export function isRbacKind(kind: unknown): kind is RbacKind {
  return typeof kind === 'string' && Object.hasOwn(RESOURCE_OF_KIND, kind);
}

export function isNamespaced(kind: string): boolean {
  return !kind.startsWith('Cluster');
}

export function isBinding(object: RbacObject): object is Binding {
  return 'roleRef' in object;
}

/** `ClusterRole/view` or `Role/payments/reader`. No part can hold a slash, so this is unique in a cluster. */
export function objectKey({ kind, namespace, name }: ObjectId): string {
  return namespace ? `${kind}/${namespace}/${name}` : `${kind}/${name}`;
}

export function roleKeyOf({ roleRef: { kind, name }, namespace }: Binding): string {
  return objectKey({ kind, namespace: kind === 'Role' ? namespace : undefined, name });
}
