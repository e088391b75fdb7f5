// Each way in which the evidence for a write can fall short, with what mends it.
import type { Provider, WriteEvent } from '../sources/events.js';
import type { MissingEvidence } from './change.js';

const NEW_SNAPSHOT = 'Take a snapshot with `bollard snapshot`, and investigate the log from that moment on.';
const LOG_BODIES: Record<Provider, string> = {
  kubernetes: 'Log RBAC writes at level RequestResponse: `bollard audit-policy` prints the policy.',
  gke: 'Export whole Admin Activity entries, with protoPayload.request and protoPayload.response.',
  eks: 'Export the kube-apiserver-audit streams whole, with requestObject and responseObject.',
  aks: 'Export kube-audit or kube-audit-admin with the RequestObject and ResponseObject columns.',
};

export const NO_SNAPSHOT: MissingEvidence = {
  what: 'There is no snapshot, so what each subject could do before is unknown.',
  remedy: 'Give --snapshot FILE, taken with `bollard snapshot` before the log starts.',
};

export const NO_AWS_AUTH: MissingEvidence = {
  what: 'The earlier content of aws-auth is unknown.',
  remedy: 'Append `kubectl get configmap aws-auth -n kube-system -o json` to the snapshot, from before the log starts.',
};

export function noContent({ outcome, bodies, provider }: WriteEvent): MissingEvidence {
  const inspect = `Read the object with kubectl. ${NEW_SNAPSHOT}`;
  if (outcome === 'unknown') return { what: 'The log does not show whether the write was stored.', remedy: inspect };
  if (bodies === 'not-logged')
    return { what: 'The event does not hold the object that was written.', remedy: LOG_BODIES[provider] };
  if (bodies === 'unreadable') return { what: 'The response in the event is not the whole object.', remedy: inspect };
  const raiseLimit = provider === 'kubernetes' ? "Raise the API server's --audit-*-truncate-max-event-size. " : '';
  return { what: "The event's bodies were cut for their size.", remedy: raiseLimit + inspect };
}

export function unknownObject(key: string): MissingEvidence {
  return { what: `Neither the snapshot nor the log shows what ${key} held.`, remedy: NEW_SNAPSHOT };
}

export function missedWrite(key: string): MissingEvidence {
  return {
    what: `The write that created this ${key} is in neither the snapshot nor the log.`,
    remedy: 'Add the logs from the time of the snapshot on, or take a new snapshot and start from that.',
  };
}

export const SNAPSHOT_TOO_NEW: MissingEvidence = {
  what: 'The snapshot was taken after this write, so it does not show the earlier state.',
  remedy: 'Give a snapshot from before the log starts, or only the log from after the snapshot.',
};
