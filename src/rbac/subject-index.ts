import type { BoundRules } from './bound-rules.js';
import type { Binding } from './objects.js';
import { SetMap } from './set-map.js';
import { accountNamespace, type Subject } from './subjects.js';

export type Grants = Map<Binding, BoundRules>;

/**
 * The bindings that name each subject. Scope comes first, because waiting for memory is most of an access review, and
 * a scope's few subjects are quicker to search than the whole cluster's.
 */
export class SubjectIndex {
  private readonly byScope = new Map<string, Map<Subject, Grants>>();
  private readonly scopes = new SetMap<Subject, string>();
  private readonly accounts = new SetMap<string, Subject>();

  inScope(scope: string): ReadonlyMap<Subject, Grants> | undefined {
    return this.byScope.get(scope);
  }

  scopesOf(subject: Subject): ReadonlySet<string> {
    return this.scopes.get(subject);
  }

  accountsIn(namespace: string): ReadonlySet<Subject> {
    return this.accounts.get(namespace);
  }

  add(scope: string, binding: Binding, bound: BoundRules): void {
    const bySubject = this.byScope.get(scope) ?? new Map<Subject, Grants>();
    this.byScope.set(scope, bySubject);
    for (const subject of binding.subjects) {
      const grants = bySubject.get(subject) ?? new Map<Binding, BoundRules>();
      bySubject.set(subject, grants.set(binding, bound));
      this.scopes.add(subject, scope);
      this.indexAccount(subject, 'add');
    }
  }

  delete(scope: string, binding: Binding): void {
    const bySubject = this.byScope.get(scope);
    for (const subject of binding.subjects) {
      const grants = bySubject?.get(subject);
      if (!grants?.delete(binding) || grants.size > 0) continue;
      bySubject?.delete(subject);
      this.scopes.delete(subject, scope);
      if (this.scopes.get(subject).size === 0) this.indexAccount(subject, 'delete');
    }
    if (bySubject?.size === 0) this.byScope.delete(scope);
  }

  private indexAccount(subject: Subject, action: 'add' | 'delete'): void {
    const namespace = accountNamespace(subject);
    if (namespace !== undefined) this.accounts[action](namespace, subject);
  }
}
