// What every audit source is turned into. All of it is plain JSON, and all of its text is untrusted.
import type { BollardError } from '../../core/errors.js';
import type { RbacKind, RbacObject } from '../../rbac/objects.js';
import type { ResourceAccess } from '../../rbac/rules.js';

export type Provider = 'kubernetes' | 'gke' | 'eks' | 'aks';

/** What the wrapping around an event says about it. */
export interface Origin {
  provider: Provider;
  /** GKE `PROJECT/LOCATION/NAME`, EKS `ACCOUNT/NAME`, AKS `SUBSCRIPTION/GROUP/NAME`. The API server's own log has none. */
  cluster?: string;
}

/** Of an event that came with no wrapping. */
export const NATIVE: Origin = { provider: 'kubernetes' };

export interface Identity {
  username: string;
  groups: string[];
  /** On EKS, the caller's IAM ARN and then its role's, since many people can share one user name. */
  arns?: string[];
}

/** One entry of the `aws-auth` ConfigMap. */
export interface IamMapping {
  arn: string;
  username?: string;
  groups: string[];
}

export type WriteVerb = 'create' | 'update' | 'patch' | 'delete' | 'deletecollection';

export interface WriteTarget {
  /** `ConfigMap` is always kube-system/aws-auth. */
  kind: RbacKind | 'ConfigMap';
  namespace?: string;
  name?: string;
}

/** A finished request to change a role, a binding or `aws-auth`. */
export interface WriteEvent extends Origin {
  /** A hash of the content, for telling a repeat from a new write. The client can choose `auditId`. */
  digest: string;
  auditId: string;
  /** When the request arrived, in UTC with six decimals, so that times sort as text. */
  at: string;
  /** When it was answered, in the same form. */
  completedAt: string;
  verb: WriteVerb;
  target: WriteTarget;
  actor: Identity;
  impersonated?: Identity;
  sourceIp?: string;
  userAgent?: string;
  /** `unknown` is a time-out or a crash, after which the write may or may not be stored. */
  outcome: 'applied' | 'denied' | 'failed' | 'dry-run' | 'unknown';
  /** The HTTP status, and the server's words for a refusal. */
  code?: number;
  message?: string;
  /** Of the stored object. A write that changed nothing repeats an earlier one, and most deletes have none. */
  resourceVersion?: string;
  /** When the stored object last changed, to the second, if its managed fields say. */
  modifiedAt?: string;
  /** The object as stored or, for a request that was not applied, as asked for. */
  object?: RbacObject;
  mappings?: IamMapping[];
  /** Whether it may have made the object. An update or a patch can. */
  creates?: boolean;
  /** Whether the object is gone: false for a delete that a finalizer holds, true for the edit that lifts the last one. */
  removes: boolean;
  /** The uid of the object that a delete took away, if the response says. */
  deletedUid?: string;
  /** For a deletecollection, the names in its response, or else its selectors. */
  collection?: { names?: string[]; labelSelector?: string; fieldSelector?: string };
  /** Why the log does not show what was written. */
  bodies?: 'not-logged' | 'truncated' | 'unreadable';
}

/** A request to write, as logged on arrival. Only its answer says what came of it. */
export type Arrival = Pick<WriteEvent, 'auditId' | 'at' | 'target'>;

/** A successful request that could be a use of dangerous access. */
export interface SensitiveRequest extends ResourceAccess {
  cluster?: string;
  auditId: string;
  at: string;
  user: Identity;
}

/** The groups that a user's requests carried. No RBAC object records them. */
export interface Membership {
  cluster?: string;
  username: string;
  groups: string[];
}

/** What one stretch of input held. An error is about one line or file, and the rest is still good. */
export interface AuditBatch {
  /** How many audit events were read, of any kind. */
  events: number;
  writes: WriteEvent[];
  arrivals: Arrival[];
  requests: SensitiveRequest[];
  /** Further requests, as `packRequests` writes them. Only a large file that is not followed gives any. */
  packedRequests?: string;
  memberships: Membership[];
  errors: BollardError[];
}

/** Stands for the time of an event that has none. It is inside no approval's window. */
export const UNKNOWN_TIME = '1970-01-01T00:00:00.000000Z';

export function emptyBatch(): AuditBatch {
  return { events: 0, writes: [], arrivals: [], requests: [], memberships: [], errors: [] };
}
