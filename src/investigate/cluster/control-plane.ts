// A name can be forged or stolen, so a write counts as the control plane's only when it does just what that part does.
import { canonicalJson } from '../../core/canonical-json.js';
import { defaultObjects } from '../../rbac/defaults.js';
import { diffObjects } from '../../rbac/diff.js';
import { notHeld, type Gain } from '../../rbac/gains.js';
import { isBinding, objectKey, type RbacObject } from '../../rbac/objects.js';
import { Rbac } from '../../rbac/rbac.js';
import type { WriteEvent } from '../sources/events.js';
import type { ControlPlaneTask } from './change.js';

let defaults: Rbac | undefined;

function defaultCluster(): Rbac {
  return (defaults ??= new Rbac(defaultObjects()));
}

/** Whether the subject has this in every new cluster. */
export function isDefaultAccess(gain: Gain): boolean {
  return notHeld(defaultCluster(), [gain]).length === 0;
}

/** `rbac` is the state after the write. */
export function controlPlaneTask(
  write: WriteEvent,
  before: RbacObject | undefined,
  rbac: Rbac,
): ControlPlaneTask | undefined {
  const { object, actor, verb, collection } = write;
  if (write.impersonated) return undefined;
  if (isController(write, 'namespace-controller') && verb === 'deletecollection' && !collection?.labelSelector)
    return write.target.namespace ? 'namespace-deletion' : undefined;
  if (!object) return undefined;
  if (isController(write, 'clusterrole-aggregation-controller') && onlyAggregates(before, object, rbac))
    return 'aggregation';
  return actor.username === 'system:apiserver' && onlyRestoresDefaults(before, object) ? 'bootstrap' : undefined;
}

function isController({ actor: { username } }: WriteEvent, name: string): boolean {
  return username === `system:serviceaccount:kube-system:${name}` || username === 'system:kube-controller-manager';
}

function onlyAggregates(before: RbacObject | undefined, after: RbacObject, rbac: Rbac): boolean {
  if (!before || isBinding(before) || isBinding(after) || !after.aggregates) return false;
  const otherwise = diffObjects({ ...before, rules: [] }, { ...after, rules: [] });
  if (otherwise.added.length + otherwise.removed.length > 0) return false;
  const selected = rbac.selectedBy(after).flatMap(({ rules }) => rules);
  const expected = new Set([...before.rules, ...selected].map(canonicalJson));
  return after.rules.every((rule) => expected.has(canonicalJson(rule)));
}

/** All that the write adds is in the default object of that name. */
function onlyRestoresDefaults(before: RbacObject | undefined, after: RbacObject): boolean {
  const original = defaultCluster().get(objectKey(after));
  if (!original) return false;
  if (isBinding(original) && isBinding(after) && canonicalJson(original.roleRef) !== canonicalJson(after.roleRef))
    return false;
  const allowed = before ? merged(original, before) : original;
  return diffObjects(allowed, after).added.length === 0;
}

function merged(original: RbacObject, before: RbacObject): RbacObject {
  const labels = { ...before.labels, ...original.labels };
  if (isBinding(original))
    return { ...original, labels, subjects: [...original.subjects, ...(isBinding(before) ? before.subjects : [])] };
  if (isBinding(before)) return original;
  const aggregates = [...(original.aggregates ?? []), ...(before.aggregates ?? [])];
  return { ...original, labels, aggregates, rules: [...original.rules, ...before.rules] };
}
