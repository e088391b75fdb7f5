import { parseSubject, userSubject } from '../../rbac/subjects.js';
import type { Identity } from '../sources/events.js';

/** Whether a name in an approval or a policy is exactly this identity: by user name, as a subject, or by IAM ARN. */
export function names(name: string, { username, arns = [] }: Identity): boolean {
  const subject = parseSubject(name) ?? userSubject(name);
  return name === username || subject === userSubject(username) || arns.some((arn) => subject === `IAM:${arn}`);
}

/** Looser than `names`, for refusing self-approval: any case, and the session name that ends an assumed role's ARN. */
export function mayName(name: string, identity: Identity): boolean {
  const arns = identity.arns ?? [];
  const spellings = [identity.username, ...arns, ...arns.map((arn) => arn.slice(arn.lastIndexOf('/') + 1))];
  return names(name, identity) || spellings.some((spelling) => spelling.toLowerCase() === name.toLowerCase());
}

/** A cloud's cluster, such as `PROJECT/LOCATION/NAME`, may be named by its last parts alone. */
export function namesCluster(name: string, cluster: string): boolean {
  return `/${cluster.toLowerCase()}`.endsWith(`/${name.toLowerCase()}`);
}
