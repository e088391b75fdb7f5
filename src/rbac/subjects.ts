/** `User:NAME`, `Group:NAME` or `ServiceAccount:NAMESPACE/NAME`; on EKS also `IAM:ARN`. */
export type Subject = string;

export const AUTHENTICATED = 'Group:system:authenticated';
export const MASTERS = 'Group:system:masters';
export const SERVICE_ACCOUNTS = 'Group:system:serviceaccounts';
const UNAUTHENTICATED = 'Group:system:unauthenticated';
const ACCOUNT = 'ServiceAccount:';
const ACCOUNT_USERNAME = /^system:serviceaccount:([^:/]+):([^:/]+)$/;

/** A service account is one subject, whether a binding names it as an account or by its user name. */
export function userSubject(username: string): Subject {
  const account = ACCOUNT_USERNAME.exec(username);
  return account ? `${ACCOUNT}${account[1]}/${account[2]}` : `User:${username}`;
}

export function accountSubject(namespace: string, name: string): Subject {
  return userSubject(`system:serviceaccount:${namespace}:${name}`);
}

export function groupSubject(group: string): Subject {
  return `Group:${group}`;
}

/** The namespace of a service account, or of the group of a namespace's service accounts. */
export function accountNamespace(subject: Subject): string | undefined {
  if (subject.startsWith(ACCOUNT)) return subject.slice(ACCOUNT.length, subject.indexOf('/'));
  return subject.startsWith(`${SERVICE_ACCOUNTS}:`) ? subject.slice(SERVICE_ACCOUNTS.length + 1) : undefined;
}

/** The subject, and the groups that authentication always adds to it. */
export function withImpliedGroups(subject: Subject): Subject[] {
  if (subject === UNAUTHENTICATED || subject === AUTHENTICATED) return [subject];
  if (subject === 'User:system:anonymous') return [subject, UNAUTHENTICATED];
  const namespace = accountNamespace(subject);
  if (namespace === undefined) return [subject, AUTHENTICATED];
  return [...new Set([subject, `${SERVICE_ACCOUNTS}:${namespace}`, SERVICE_ACCOUNTS, AUTHENTICATED])];
}

/** A subject as a person writes it: with its kind, as a service account's user name, or as an IAM ARN. */
export function parseSubject(text: string): Subject | undefined {
  if (text.startsWith('arn:')) return `IAM:${text}`;
  if (ACCOUNT_USERNAME.test(text)) return userSubject(text);
  const colon = text.indexOf(':');
  const [kind, name] = [text.slice(0, Math.max(colon, 0)).toLowerCase(), text.slice(colon + 1).trim()];
  if (name === '') return undefined;
  if (kind === 'user') return userSubject(name);
  if (kind === 'group') return groupSubject(name);
  if (kind === 'iam') return `IAM:${name}`;
  const [, namespace, account] = /^([^:/]+)[:/]([^:/]+)$/.exec(name) ?? [];
  return kind === 'serviceaccount' && namespace && account ? accountSubject(namespace, account) : undefined;
}
