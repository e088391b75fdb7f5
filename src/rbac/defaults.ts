import defaults from './default-objects.json' with { type: 'json' };
import type { RbacKind, RbacObject } from './objects.js';
import { readRbacObject } from './read-object.js';

/** The roles and bindings of a new Kubernetes 1.34 cluster. scripts/generate/default-rbac.js records them. */
export function defaultObjects(): RbacObject[] {
  return defaults.map((object) => readRbacObject(object, { kind: object.kind as RbacKind }));
}
