// CloudWatch Logs carries the API server's own events, so only the cluster's name needs reading.
import type { Origin } from './events.js';
import { textOf } from './fields.js';

const LOG_GROUP = /^(?:(\d+):)?\/aws\/eks\/([^/]+)\/cluster$/;

export function eksOrigin(logGroup: unknown, owner?: unknown): Origin {
  const [, account = textOf(owner), name] = LOG_GROUP.exec(textOf(logGroup) ?? '') ?? [];
  return { provider: 'eks', cluster: name && (account ? `${account}/${name}` : name) };
}

/** The log group also holds the plain logs of the API server, the scheduler and the authenticator. */
export function isAuditStream(name: unknown): boolean {
  return !/^(?:authenticator|kube-scheduler|(?:kube|cloud)-controller-manager|kube-apiserver-(?!audit))/.test(
    textOf(name) ?? '',
  );
}
