import type { ObjectId } from '../../rbac/objects.js';
import type { Subject } from '../../rbac/subjects.js';

export const APPROVALS_VERSION = 1;

export interface ReviewedGain {
  subject: Subject;
  capability: string;
  /** `cluster`, or a namespace. */
  scope: string;
  /** Only these objects, each as `RESOURCE/NAME`. */
  names?: string[];
}

export interface ReadApproval {
  id: string;
  approved: boolean;
  approver: string;
  resource: ObjectId;
  clusters?: string[];
  /** Only these may gain. */
  subjects?: Subject[];
  /** `ClusterRole/NAME` or `Role/NAME`, or just the name. */
  role?: string;
  /** Only these may be gained. */
  gains?: ReviewedGain[];
  not_before: string;
  not_after: string;
}

/** An approval or a file that could not be read. A change that it may cover is unresolved, and not unapproved. */
export interface UnreadApproval {
  problem: string;
  /** Its words, among which is the name of any object that it covers. Absent when it may cover anything. */
  mentions?: string[];
}

export type Approval = ReadApproval | UnreadApproval;

export function isRead(approval: Approval): approval is ReadApproval {
  return !('problem' in approval);
}
