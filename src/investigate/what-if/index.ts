import { BollardError } from '../../core/errors.js';
import { maskDeep } from '../../secrets/index.js';
import { readSnapshot, type Snapshot } from '../cluster/snapshot.js';
import { readManifestFiles } from './read-files.js';
import { compareManifests, type WhatIf } from './what-if.js';

export type { PlannedChange } from './what-if.js';

export interface WhatIfOptions {
  /** A file, or objects already read. Without it the default roles stand for the cluster. */
  snapshot?: string | Snapshot;
  /** An earlier render of the same manifests. */
  before?: readonly string[];
  /** For objects that name none. By default, `default`. */
  namespace?: string;
}

export interface WhatIfReport extends WhatIf {
  /** False when there is an error or an unresolved change. An empty `gained` then proves nothing. */
  complete: boolean;
  errors: BollardError[];
}

/** What applying these files, folders or `-` would grant. */
export async function whatIf(paths: readonly string[], options: WhatIfOptions = {}): Promise<WhatIfReport> {
  const { namespace = 'default' } = options;
  const snapshot = typeof options.snapshot === 'string' ? await readSnapshot(options.snapshot) : options.snapshot;
  const manifests = await readManifestFiles(paths, namespace);
  const before = await readManifestFiles(options.before ?? [], namespace);
  const errors = [...manifests, ...before].flatMap((file) => file.errors);
  // A render that failed leaves an empty pipe, which must not pass.
  if (errors.length === 0 && manifests.every(({ count }) => count === 0)) {
    const file = paths.map((path) => (path === '-' ? 'stdin' : path)).join(', ');
    throw new BollardError('there are no Kubernetes objects in it', {
      file,
      advice: 'Check the command that made it.',
    });
  }
  const result = maskDeep(compareManifests(manifests, { snapshot, before }));
  return { complete: errors.length === 0 && result.changes.every(({ unresolved }) => !unresolved), ...result, errors };
}
