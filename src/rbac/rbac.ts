import { BoundRules } from './bound-rules.js';
import { addHoldings, holdingsOf, type Holdings } from './capabilities.js';
import { isBinding, objectKey, roleKeyOf } from './objects.js';
import type { Binding, RbacObject, Role } from './objects.js';
import { selectorMatches } from './selectors.js';
import { SetMap } from './set-map.js';
import { SubjectIndex, type Grants } from './subject-index.js';
import type { Subject } from './subjects.js';

/** The namespace under which ClusterRoleBindings are filed. */
export const CLUSTER = '';

/** One cluster's RBAC objects, indexed so that a question costs only as much as the objects that it touches. */
export class Rbac {
  private readonly objects = new Map<string, RbacObject>();
  private readonly clusterRoleSet = new Set<Role>();
  private readonly aggregators = new Set<Role>();
  private readonly byNamespace = new SetMap<string, RbacObject>();
  private readonly byRole = new SetMap<string, Binding>();
  private readonly clusterWideByRole = new SetMap<string, Binding>();
  private readonly subjects = new SubjectIndex();
  private readonly boundRules = new Map<string, BoundRules>();
  private readonly sources = new Map<Role, Role[]>();
  private readonly given = {
    clusterWide: new WeakMap<Role, Holdings>(),
    namespaced: new WeakMap<Role, Holdings>(),
  };

  constructor(objects: Iterable<RbacObject> = []) {
    for (const object of objects) this.set(objectKey(object), object);
  }

  get(key: string): RbacObject | undefined {
    return this.objects.get(key);
  }

  role(key: string): Role | undefined {
    const object = this.objects.get(key);
    return object && !isBinding(object) ? object : undefined;
  }

  all(): IterableIterator<RbacObject> {
    return this.objects.values();
  }

  inNamespace(namespace = CLUSTER): ReadonlySet<RbacObject> {
    return this.byNamespace.get(namespace);
  }

  clusterRoles(): ReadonlySet<Role> {
    return this.clusterRoleSet;
  }

  /** Stores an object, or removes it when there is none. */
  set(key: string, object: RbacObject | undefined): void {
    const earlier = this.objects.get(key);
    if (earlier) this.index(earlier, 'delete');
    if (object) {
      this.objects.set(key, object);
      this.index(object, 'add');
    } else this.objects.delete(key);
    this.boundRules.get(key)?.replace(this.role(key)?.rules);
  }

  bindingsTo(roleKey: string): ReadonlySet<Binding> {
    return this.byRole.get(roleKey);
  }

  clusterBindingsTo(roleKey: string): ReadonlySet<Binding> {
    return this.clusterWideByRole.get(roleKey);
  }

  /** The bindings that name the subject itself, in one namespace or in `CLUSTER`. */
  bindingsOf(subject: Subject, namespace: string): Iterable<Binding> {
    return this.subjects.inScope(namespace)?.get(subject)?.keys() ?? [];
  }

  /** Each subject's bindings in one namespace or in `CLUSTER`, with the rules that the API server enforces now. */
  grantsIn(namespace: string): ReadonlyMap<Subject, Grants> | undefined {
    return this.subjects.inScope(namespace);
  }

  /** Where the subject is bound, with `CLUSTER` for its ClusterRoleBindings. */
  namespacesOf(subject: Subject): Iterable<string> {
    return this.subjects.scopesOf(subject);
  }

  /** The namespace's service accounts, and their group, as far as bindings name them. */
  accountsIn(namespace: string): ReadonlySet<Subject> {
    return this.subjects.accountsIn(namespace);
  }

  /** The role, and every role whose rules the aggregation controller copies into it, directly or not. */
  sourcesOf(role: Role): readonly Role[] {
    if (!role.aggregates) return [role];
    const found = this.sources.get(role) ?? closure(role, (target) => this.selectedBy(target));
    this.sources.set(role, found);
    return found;
  }

  selectedBy(target: Role): Role[] {
    return target.aggregates ? [...this.clusterRoleSet].filter((source) => selects(target, source)) : [];
  }

  /** The role, and every role that its rules are copied into. */
  targetsOf(role: Role): Role[] {
    if (role.kind === 'Role') return [role];
    return closure(role, (source) => [...this.aggregators].filter((target) => selects(target, source)));
  }

  /**
   * What a role gives, counting the rules that aggregation is about to copy in.
   * A gain thus belongs to the write that caused it, and not to the controller's write that follows.
   */
  holdingsOfRole(role: Role | undefined, clusterWide: boolean): Holdings {
    if (!role) return new Map();
    if (!role.aggregates) return this.ownHoldings(role, clusterWide);
    const holdings: Holdings = new Map();
    for (const source of this.sourcesOf(role)) addHoldings(holdings, this.ownHoldings(source, clusterWide));
    return holdings;
  }

  holdingsOfBinding(binding: Binding): Holdings {
    return this.holdingsOfRole(this.role(roleKeyOf(binding)), binding.namespace === undefined);
  }

  /** What these subjects hold together in a namespace, or in `CLUSTER`. */
  holdings(subjects: readonly Subject[], namespace: string): Holdings {
    const holdings: Holdings = new Map();
    for (const subject of subjects)
      for (const scope of scopesOver(namespace))
        for (const binding of this.bindingsOf(subject, scope)) addHoldings(holdings, this.holdingsOfBinding(binding));
    return holdings;
  }

  private ownHoldings(role: Role, clusterWide: boolean): Holdings {
    const cache = clusterWide ? this.given.clusterWide : this.given.namespaced;
    const holdings = cache.get(role) ?? holdingsOf(role.rules, clusterWide);
    cache.set(role, holdings);
    return holdings;
  }

  private index(object: RbacObject, action: 'add' | 'delete'): void {
    this.byNamespace[action](object.namespace ?? CLUSTER, object);
    if (isBinding(object)) this.indexBinding(object, action);
    else if (object.kind === 'ClusterRole') {
      this.clusterRoleSet[action](object);
      if (object.aggregates) this.aggregators[action](object);
      for (const target of this.targetsOf(object)) this.sources.delete(target);
    }
  }

  private indexBinding(binding: Binding, action: 'add' | 'delete'): void {
    const [roleKey, scope] = [roleKeyOf(binding), binding.namespace ?? CLUSTER];
    this.byRole[action](roleKey, binding);
    if (scope === CLUSTER) this.clusterWideByRole[action](roleKey, binding);
    const bound = this.boundRules.get(roleKey) ?? new BoundRules(this.role(roleKey)?.rules);
    if (action === 'add') this.subjects.add(scope, binding, bound);
    else this.subjects.delete(scope, binding);
    if (this.byRole.get(roleKey).size > 0) this.boundRules.set(roleKey, bound);
    else this.boundRules.delete(roleKey);
  }
}

/** Where a binding can be and still apply in this namespace. */
export function scopesOver(namespace: string): string[] {
  return namespace === CLUSTER ? [CLUSTER] : [CLUSTER, namespace];
}

function selects(target: Role, source: Role): boolean {
  if (target.name === source.name) return false;
  return (target.aggregates ?? []).some((selector) => selectorMatches(selector, source.labels));
}

function closure(start: Role, next: (role: Role) => Role[]): Role[] {
  const found = new Set([start]);
  for (const role of found) for (const other of next(role)) found.add(other);
  return [...found];
}
