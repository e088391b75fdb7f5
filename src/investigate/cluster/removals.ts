import { objectKey, type RbacObject } from '../../rbac/objects.js';
import type { Rbac } from '../../rbac/rbac.js';
import { parseSelector, selectorMatches } from '../../rbac/selectors.js';
import type { WriteEvent } from '../sources/events.js';

/** The known objects that a delete, a deletecollection or the lifting of a last finalizer takes away. */
export function removedBy(write: WriteEvent, rbac: Rbac): RbacObject[] {
  const { target, collection, verb } = write;
  const named = (name: string): RbacObject[] => [rbac.get(objectKey({ ...target, name })) ?? []].flat();
  if (verb !== 'deletecollection') return named(target.name ?? '');
  const selected = collection?.names?.flatMap(named) ?? selectedBy(write, rbac);
  // A finalizer keeps a deleted object, and the access that it gives, until a later write lifts it.
  return selected.filter(({ finalizers }) => !finalizers);
}

function selectedBy({ target, collection }: WriteEvent, rbac: Rbac): RbacObject[] {
  const byLabel = parseSelector(collection?.labelSelector ?? '');
  const byField = parseSelector(collection?.fieldSelector ?? '');
  const isSelected = ({ name, namespace = '', labels }: RbacObject): boolean =>
    selectorMatches(byLabel ?? {}, labels) &&
    selectorMatches(byField ?? {}, { 'metadata.name': name, 'metadata.namespace': namespace });
  return [...rbac.inNamespace(target.namespace)].filter((object) => object.kind === target.kind && isSelected(object));
}
