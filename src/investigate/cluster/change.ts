import type { Gain } from '../../rbac/gains.js';
import type { RbacObject } from '../../rbac/objects.js';
import type { Reach } from '../../rbac/reach.js';
import type { WriteEvent } from '../sources/events.js';

/** Something that the verdict needs and the log or the snapshot does not hold. */
export interface MissingEvidence {
  what: string;
  remedy: string;
}

export type ControlPlaneTask = 'aggregation' | 'bootstrap' | 'namespace-deletion';

/** What one write did to a cluster. It is plain JSON, and does not depend on approvals. */
export interface Change {
  write: WriteEvent;
  before?: RbacObject;
  /** The keys of the objects that it removed. */
  removed: string[];
  /** The rules, subjects, labels and mappings that differ, each as a line. */
  diff: { added: string[]; removed: string[] };
  gained: Gain[];
  lost: Gain[];
  /** What it would have granted, for a write that was not applied or whose earlier state is unknown. */
  possible: Gain[];
  /** The bindings and roles that `gained` names, as they were after the write. */
  grantors: RbacObject[];
  reach: Reach[];
  controlPlane?: ControlPlaneTask;
  missing: MissingEvidence[];
}
