import { BollardError } from '../../core/errors.js';
import { readInput } from '../../core/read-file.js';
import type { RbacObject } from '../../rbac/objects.js';
import type { IamMapping } from '../sources/events.js';
import { MAX_OBJECTS_FILE_BYTES } from './limits.js';
import { readManifests } from './manifests.js';

/** A cluster's RBAC objects at one moment. */
export interface Snapshot {
  objects: RbacObject[];
  /** The entries of `aws-auth`, where they are known. */
  mappings?: IamMapping[];
}

const SNAPSHOT_COMMAND = 'kubectl get roles,rolebindings,clusterroles,clusterrolebindings -A -o json';

/** Reads what `bollard snapshot` or `kubectl get` printed, as JSON or YAML. `-` is stdin. */
export async function readSnapshot(file: string): Promise<Snapshot> {
  return parseSnapshot(await readInput(file, MAX_OBJECTS_FILE_BYTES), file);
}

/** Throws on any fault, since a snapshot with a part missing would give wrong answers. */
export function parseSnapshot(text: string, file: string): Snapshot {
  const { objects, mappings, errors } = readManifests(text, file);
  const advice = `The snapshot was not used. Make one with \`bollard snapshot\`, or \`${SNAPSHOT_COMMAND}\`.`;
  if (errors[0]) throw new BollardError(errors[0].message, { ...errors[0].details, advice });
  if (objects.length === 0) throw new BollardError('there are no roles or bindings in it', { file, advice });
  return { objects: objects.map(({ object }) => object), mappings };
}
