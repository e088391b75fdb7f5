import { groupBy } from '../../core/values.js';
import { beyond, type Capability, type Holdings } from '../../rbac/capabilities.js';
import { defaultObjects } from '../../rbac/defaults.js';
import { diffObjects, type Diff } from '../../rbac/diff.js';
import { applyEdits, type Gain } from '../../rbac/gains.js';
import { isBinding, objectKey, roleKeyOf, type ObjectId, type RbacObject } from '../../rbac/objects.js';
import { CLUSTER, Rbac } from '../../rbac/rbac.js';
import { reachOf, type Reach } from '../../rbac/reach.js';
import { diffMappings, iamGains } from '../cluster/iam-gains.js';
import type { Manifests } from '../cluster/manifests.js';
import type { Snapshot } from '../cluster/snapshot.js';
import { AWS_AUTH } from '../sources/aws-auth.js';

export interface PlannedChange {
  resource: ObjectId;
  action: 'create' | 'change' | 'delete';
  file?: string;
  line?: number;
  diff: Diff;
  /** The gains that may arrive with this object, depending on the order in which the objects are applied. */
  gained: Gain[];
  /** Dangerous capabilities that this adds to a role, though no known subject gains them. */
  widens: { role: string; capabilities: Capability[] }[];
  /** Why what it grants cannot be told. */
  unresolved?: string;
}

export interface WhatIf {
  compared_with: 'snapshot' | 'default-roles';
  changes: PlannedChange[];
  gained: Gain[];
  lost: Gain[];
  reach: Reach[];
}

export interface Baseline {
  snapshot?: Snapshot;
  /** An earlier render of the same manifests. What it has and the new one lacks is taken to be deleted. */
  before?: readonly Manifests[];
}

/** What applying these manifests would grant. */
export function compareManifests(manifests: readonly Manifests[], { snapshot, before = [] }: Baseline = {}): WhatIf {
  const earlier = before.flatMap(({ objects }) => objects.map(({ object }) => object));
  const rbac = new Rbac(snapshot ? withBuiltInRoles(snapshot.objects) : [...defaultObjects(), ...earlier]);
  const placed = new Map(manifests.flatMap(({ objects }) => objects).map((entry) => [objectKey(entry.object), entry]));
  const edits = new Map<string, RbacObject | undefined>(earlier.map((object) => [objectKey(object), undefined]));
  for (const [key, { object }] of placed) edits.set(key, edits.has(key) ? object : appliedOver(rbac.get(key), object));
  const old = new Rbac(rbac.all());
  const { gained, lost } = applyEdits(rbac, edits);
  const positions = groupBy(gained.keys(), (index) => holderOf(gained[index]?.subject, gained[index]?.namespace));
  const outcome = { old, rbac, gained, positions, complete: snapshot !== undefined };
  const changes = [...edits.keys()].flatMap((key) => {
    const { file, line } = placed.get(key) ?? {};
    return describeChange(key, outcome).map((change) => ({ ...change, file, line }));
  });
  const iam = mappingChange(manifests, snapshot ? [snapshot, ...before] : before, outcome);
  const all = [...gained, ...(iam?.gained ?? [])];
  return {
    compared_with: snapshot ? 'snapshot' : 'default-roles',
    changes: iam ? [...changes, iam] : changes,
    gained: all,
    lost,
    reach: reachOf(rbac, all),
  };
}

interface Outcome {
  old: Rbac;
  rbac: Rbac;
  gained: Gain[];
  /** Where in `gained` each holder's gains are. */
  positions: Map<string, number[]>;
  /** Whether every object of the cluster is known. */
  complete: boolean;
}

/** A snapshot of one namespace has no cluster-admin, and a binding to it must not look harmless. */
function withBuiltInRoles(objects: RbacObject[]): RbacObject[] {
  const isWhole = objects.some((object) => objectKey(object) === 'ClusterRole/cluster-admin');
  return isWhole ? objects : [...defaultObjects().filter(({ kind }) => kind === 'ClusterRole'), ...objects];
}

/** Applying keeps the labels, and the rules, that the manifest says nothing about. */
function appliedOver(existing: RbacObject | undefined, object: RbacObject): RbacObject {
  if (!existing || isBinding(existing) || isBinding(object)) return object;
  const rules = object.rules.length > 0 ? object.rules : existing.rules;
  return {
    ...object,
    rules,
    labels: { ...existing.labels, ...object.labels },
    aggregates: object.aggregates ?? existing.aggregates,
  };
}

function describeChange(key: string, outcome: Outcome): PlannedChange[] {
  const [before, after] = [outcome.old.get(key), outcome.rbac.get(key)];
  const diff = diffObjects(before, after);
  const object = after ?? before;
  if (!object || (before && after && diff.added.length + diff.removed.length === 0)) return [];
  const resource = { kind: object.kind, namespace: object.namespace, name: object.name };
  if (!after) return [{ resource, action: 'delete', diff, gained: [], widens: [] }];
  const gained = gainsWith(after, outcome);
  const widens = widenedBy(after, outcome).filter(({ role }) => !gained.some((gain) => gain.role === role));
  const unresolved = outcome.complete ? undefined : whyUnresolved(after, diff, widens, outcome);
  return [{ resource, action: before ? 'change' : 'create', diff, gained, widens, unresolved }];
}

function holderOf(subject = '', namespace = CLUSTER): string {
  return `${namespace}/${subject}`;
}

function gainsWith(object: RbacObject, { rbac, gained, positions }: Outcome): Gain[] {
  const bindings = isBinding(object)
    ? [object]
    : rbac.targetsOf(object).flatMap((role) => [...rbac.bindingsTo(objectKey(role))]);
  const found = new Set<number>();
  for (const binding of bindings) {
    const given = isBinding(object) ? rbac.holdingsOfBinding(binding) : rbac.holdingsOfRole(object, !binding.namespace);
    for (const index of binding.subjects.flatMap(
      (subject) => positions.get(holderOf(subject, binding.namespace)) ?? [],
    )) {
      const gain = gained[index];
      if (gain && given.has(gain.capability)) found.add(index);
    }
  }
  return [...found].sort((one, other) => one - other).flatMap((index) => gained[index] ?? []);
}

function widenedBy(object: RbacObject, { old, rbac }: Outcome): PlannedChange['widens'] {
  if (isBinding(object)) return [];
  const clusterWide = object.kind === 'ClusterRole';
  const own = rbac.holdingsOfRole(object, clusterWide);
  return rbac.targetsOf(object).flatMap((target) => {
    const role = objectKey(target);
    const capabilities = added(old.holdingsOfRole(old.role(role), clusterWide), own);
    return capabilities.length > 0 ? { role, capabilities } : [];
  });
}

function added(before: Holdings, after: Holdings): Capability[] {
  return [...after]
    .filter(([capability, extent]) => beyond(extent, before.get(capability)))
    .map(([capability]) => capability);
}

function whyUnresolved(
  object: RbacObject,
  diff: Diff,
  widens: PlannedChange['widens'],
  { rbac }: Outcome,
): string | undefined {
  if (isBinding(object)) {
    const bindsMore = diff.added.some((line) => !line.startsWith('label '));
    const role = roleKeyOf(object);
    return bindsMore && !rbac.role(role)
      ? `it binds ${role}, which is neither in the manifests nor a default role`
      : undefined;
  }
  const shared = widens.find(({ role }) => rbac.get(role)?.labels?.['kubernetes.io/bootstrapping'] === 'rbac-defaults');
  return (
    shared && `it adds ${shared.capabilities.join(', ')} to ${shared.role}, for whoever is bound to that in the cluster`
  );
}

function mappingChange(
  manifests: readonly Manifests[],
  earlier: readonly Pick<Snapshot, 'mappings'>[],
  { rbac, complete }: Outcome,
): PlannedChange | undefined {
  const { mappings: after, mappingsAt } = manifests.findLast(({ mappings }) => mappings) ?? {};
  if (!after) return undefined;
  const before = earlier.find(({ mappings }) => mappings)?.mappings;
  const diff = diffMappings(before ?? [], after);
  if (before && diff.added.length + diff.removed.length === 0) return undefined;
  const gained = iamGains(rbac, before ?? [], after);
  const blind = !complete && gained.length === 0 && diff.added.length > 0;
  const unresolved = blind ? 'it maps IAM identities to users and groups whose bindings are in the cluster' : undefined;
  return {
    resource: { ...AWS_AUTH },
    action: before ? 'change' : 'create',
    ...mappingsAt,
    diff,
    gained,
    widens: [],
    unresolved,
  };
}
