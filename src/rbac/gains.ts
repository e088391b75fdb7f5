// A change, as the difference in what each subject can do.
import { beyond, CAPABILITIES, type Capability, type Extent, type Holdings } from './capabilities.js';
import { isBinding, objectKey, roleKeyOf, type Binding, type RbacObject, type Role } from './objects.js';
import { CLUSTER, type Rbac } from './rbac.js';
import { MASTERS, withImpliedGroups, type Subject } from './subjects.js';

export interface Gain {
  subject: Subject;
  capability: Capability;
  /** `cluster`, or a namespace. */
  scope: string;
  /** Where it holds; absent for the whole cluster. Unlike `scope`, this tells a namespace called "cluster" apart. */
  namespace?: string;
  /** Present when it holds only for these objects, each as `RESOURCE/NAME`. */
  names?: string[];
  binding: string;
  role: string;
  /** The role whose rules aggregation copies into `role`. */
  aggregated_from?: string;
  /** The path, for people. */
  via: string;
}

/** The new content of each changed object by its key, with undefined for one that is removed. */
export type Edits = ReadonlyMap<string, RbacObject | undefined>;

/** Applies the edits, and gives the dangerous capabilities that subjects gained and lost by them. */
export function applyEdits(rbac: Rbac, edits: Edits): { gained: Gain[]; lost: Gain[] } {
  const undo: Edits = new Map([...edits.keys()].map((key) => [key, rbac.get(key)]));
  const store = (objects: Edits): void => objects.forEach((object, key) => rbac.set(key, object));
  const rolesBefore = roleHoldings(rbac, edits);
  store(edits);
  const rolesAfter = roleHoldings(rbac, edits);
  store(undo);
  const changedRoles = [...new Set([...rolesBefore.keys(), ...rolesAfter.keys()])].filter(
    (key) => (rolesBefore.get(key) ?? summarise(rbac, rbac.role(key))) !== rolesAfter.get(key),
  );
  const heldBefore = offers(rbac, edits, changedRoles);
  store(edits);
  const lost = notHeld(rbac, heldBefore);
  const heldAfter = offers(rbac, edits, changedRoles);
  store(undo);
  const gained = notHeld(rbac, heldAfter);
  store(edits);
  return { gained, lost };
}

/** What a binding gives these subjects of its own. */
export function gainsThrough(rbac: Rbac, binding: Binding, subjects = binding.subjects): Gain[] {
  const given = givenBy(rbac, binding);
  return subjects.flatMap((subject) => given.map((gain) => ({ subject, ...gain })));
}

function givenBy(rbac: Rbac, binding: Binding): Omit<Gain, 'subject'>[] {
  const role = roleKeyOf(binding);
  const { namespace } = binding;
  const holdings = rbac.holdingsOfBinding(binding);
  return CAPABILITIES.flatMap((capability) => {
    const extent = holdings.get(capability);
    const names =
      extent && extent !== 'all' ? [...extent].filter((name) => matters(rbac, binding, capability, name)) : undefined;
    if (!extent || names?.length === 0) return [];
    const source = aggregatedSource(rbac, binding, capability);
    const path = [objectKey(binding), role, ...(source ? [source] : [])];
    return {
      capability,
      scope: namespace ?? 'cluster',
      ...(namespace && { namespace }),
      ...(names && { names: names.sort() }),
      binding: objectKey(binding),
      role,
      ...(source && { aggregated_from: source }),
      via: path.join(' → '),
    };
  });
}

/** The gains that go beyond what the subject holds now, once each. `identityOf` gives all that a subject acts as. */
export function notHeld(
  rbac: Rbac,
  candidates: readonly Gain[],
  identityOf: (subject: Subject) => Subject[] = withImpliedGroups,
): Gain[] {
  const holders = new Map<string, { held: Holdings; listed: Set<string> }>();
  const found: Gain[] = [];
  for (const gain of candidates) {
    const { subject, capability, namespace = CLUSTER } = gain;
    const identity = identityOf(subject);
    if (identity.includes(MASTERS)) continue;
    const place = `${namespace}/${subject}`;
    const holder = holders.get(place) ?? { held: rbac.holdings(identity, namespace), listed: new Set() };
    holders.set(place, holder);
    const extent = beyond(extentOf(gain), holder.held.get(capability));
    if (!extent) continue;
    const key = extent === 'all' ? capability : `${capability} ${[...extent].join()}`;
    if (holder.listed.has(key)) continue;
    holder.listed.add(key);
    found.push(extent === 'all' ? gain : { ...gain, names: [...extent] });
  }
  return found;
}

function extentOf({ names }: Pick<Gain, 'names'>): Extent {
  return names ? new Set(names) : 'all';
}

/** For each edited role and each role that it is aggregated into, what it gives, as text that can be compared. */
function roleHoldings(rbac: Rbac, edits: Edits): Map<string, string> {
  const roles = [...edits.keys()].flatMap((key) => rbac.role(key) ?? []);
  const reached = roles.flatMap((role) => rbac.targetsOf(role));
  return new Map(reached.map((role) => [objectKey(role), summarise(rbac, role)]));
}

function summarise(rbac: Rbac, role: Role | undefined): string {
  const entries = [true, false].map((clusterWide) => [...rbac.holdingsOfRole(role, clusterWide)].sort());
  return JSON.stringify(entries, (_key, value: unknown) => (value instanceof Set ? [...value].sort() : value));
}

/** All that is given now by the edited bindings, and by the bindings to these roles. */
function offers(rbac: Rbac, edits: Edits, roleKeys: readonly string[]): Gain[] {
  const edited = [...edits.keys()].flatMap((key) => rbac.get(key) ?? []).filter(isBinding);
  const bindings = new Set([...edited, ...roleKeys.flatMap((key) => [...rbac.bindingsTo(key)])]);
  return [...bindings]
    .sort((one, other) => (objectKey(one) < objectKey(other) ? -1 : 1))
    .flatMap((binding) => gainsThrough(rbac, binding));
}

function aggregatedSource(rbac: Rbac, binding: Binding, capability: Capability): string | undefined {
  const role = rbac.role(roleKeyOf(binding));
  if (!role?.aggregates) return undefined;
  const gives = (source: Role): boolean =>
    !source.aggregates && rbac.holdingsOfRole(source, binding.namespace === undefined).has(capability);
  return rbac.sourcesOf(role).filter(gives).map(objectKey).sort()[0];
}

/** Whether a capability that is limited to this one object is still dangerous. */
function matters(rbac: Rbac, { namespace }: Binding, capability: Capability, name: string): boolean {
  // A request about a namespace is made inside it, so a RoleBinding reaches only its own.
  if (capability === 'patch-namespaces') return namespace === undefined || name === `namespaces/${namespace}`;
  if (capability !== 'bind') return true;
  const [resource, roleName = ''] = name.split('/');
  const id =
    resource === 'roles' ? { kind: 'Role', namespace, name: roleName } : { kind: 'ClusterRole', name: roleName };
  const role = rbac.role(objectKey(id));
  return !role || rbac.holdingsOfRole(role, namespace === undefined).size > 0;
}
