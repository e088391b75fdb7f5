import { diffObjects } from '../../rbac/diff.js';
import { objectKey, type RbacObject } from '../../rbac/objects.js';
import type { Snapshot } from './snapshot.js';
import type { ClusterState } from './state.js';

/** An object on which the history and the cluster disagree: some write to it is not in the log. */
export interface Gap {
  object: string;
  problem: 'created' | 'changed' | 'deleted';
  message: string;
}

/** A write that is still on its way to the log looks the same, so compare again before concluding that it is lost. */
export function findGaps(state: ClusterState, live: Snapshot): Gap[] {
  const inCluster = new Map(live.objects.map((object) => [objectKey(object), object]));
  const keys = new Set([...inCluster.keys(), ...Array.from(state.rbac.all(), objectKey)]);
  return [...keys].sort().flatMap((key) => gapBetween(key, state.rbac.get(key), inCluster.get(key)) ?? []);
}

function gapBetween(object: string, known: RbacObject | undefined, live: RbacObject | undefined): Gap | undefined {
  if (!live)
    return {
      object,
      problem: 'deleted',
      message: `${object} is gone from the cluster, and the history shows no delete`,
    };
  if (!known)
    return { object, problem: 'created', message: `${object} is in the cluster, and the history does not have it` };
  const { added, removed } = diffObjects(known, live);
  const differences = [...added.map((line) => `+ ${line}`), ...removed.map((line) => `- ${line}`)];
  // A newer version with the same content may hide a grant that was made and taken back.
  if (differences.length === 0 && known.resourceVersion && known.resourceVersion !== live.resourceVersion)
    differences.push(`version ${live.resourceVersion}, not ${known.resourceVersion}`);
  if (differences.length === 0) return undefined;
  return {
    object,
    problem: 'changed',
    message: `${object} differs in the cluster: ${differences.slice(0, 5).join('; ')}`,
  };
}
