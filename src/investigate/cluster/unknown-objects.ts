import { isBinding, objectKey, roleKeyOf, type RbacObject } from '../../rbac/objects.js';
import type { Rbac } from '../../rbac/rbac.js';

interface Trace {
  kind: string;
  namespace?: string;
  /** A binding's role cannot be changed, so it is still known from an earlier version. */
  role?: string;
}

const MAX_NAMED = 5;

/** Objects that may exist, with content that the log does not show. */
export class UnknownObjects {
  private readonly traces = new Map<string, Trace>();

  has(key: string): boolean {
    return this.traces.has(key);
  }

  keys(): string[] {
    return [...this.traces.keys()];
  }

  /** With no trace, the object is known again. Returns the step that takes this back. */
  set(key: string, trace: Trace | undefined): () => void {
    const earlier = this.traces.get(key);
    if (trace) this.traces.set(key, trace);
    else this.traces.delete(key);
    return () => void this.set(key, earlier);
  }

  /** The unknown objects through which a write to this one may have granted something. */
  affectedBy(object: RbacObject, rbac: Rbac): string[] {
    if (isBinding(object)) return [roleKeyOf(object)].filter((key) => this.has(key));
    if (this.traces.size === 0 || rbac.holdingsOfRole(object, object.kind === 'ClusterRole').size === 0) return [];
    const reached = rbac.targetsOf(object).map(objectKey);
    const mayBind = ({ kind, namespace, role }: Trace): boolean =>
      role
        ? reached.includes(role)
        : kind.endsWith('Binding') && (object.kind === 'ClusterRole' || namespace === object.namespace);
    const keys = [...this.traces].filter(([, trace]) => mayBind(trace)).map(([key]) => key);
    return keys.sort().slice(0, MAX_NAMED);
  }
}
