// What to do next, and what the log cannot show. Both are only text: Bollard never changes a cluster.
import { isBinding } from '../../rbac/objects.js';
import type { Coverage } from '../approvals/match.js';
import type { Change } from '../cluster/change.js';
import type { Provider, WriteEvent } from '../sources/events.js';
import { identityName, listed, placeOf, targetKey } from './words.js';

const OUTSIDE_THE_LOG: Record<Provider, string[]> = {
  kubernetes: [],
  gke: [
    'Cloud IAM also grants access to a GKE cluster, with no RBAC event.',
    "GKE's log leaves out groups, and shows reads only if Data Access logs are on.",
  ],
  eks: ['EKS access entries and access policies also grant access; they are logged in CloudTrail, not here.'],
  aks: [
    'Azure role assignments also grant access, with no RBAC event.',
    'The AKSAudit tables leave out impersonation, and kube-audit-admin leaves out reads.',
  ],
};

export function notShown({ write, gained }: Change): string[] {
  const fromRequest = write.outcome === 'applied' && write.object && !write.resourceVersion;
  const toGroups = gained.some(({ subject }) => subject.startsWith('Group:') && !subject.startsWith('Group:system:'));
  return [
    ...(fromRequest ? ['The log has only the request, and an admission webhook may have changed the object.'] : []),
    ...(toGroups ? ["A group's members are known only from their requests in the log."] : []),
    ...OUTSIDE_THE_LOG[write.provider],
  ];
}

export function nextActions(change: Change, { outcome }: Coverage): string[] {
  const { write, gained, reach, missing } = change;
  const actor = identityName(write.actor);
  const remedies = [...new Set(missing.map(({ remedy }) => remedy))];
  if (write.outcome === 'denied')
    return [`Ask ${actor} about the attempt, and check that their credentials are not in other hands.`];
  if (outcome === 'unreadable') return ['Mend the approval, then run the command again.', ...remedies];
  if (outcome !== 'unapproved') return remedies;
  const secrets = gained.filter(({ capability }) => capability === 'read-secrets');
  return [
    `Ask ${actor} why. If it was meant, record an approval and investigate again.`,
    `If it was not, ${revert(change)}`,
    ...(secrets.length > 0 ? [`Rotate any secret that was read ${listed(secrets.map(placeOf))}.`] : []),
    ...(reach.length > 0 ? [`Until then, treat ${listed(reach.map(({ subject }) => subject))} as cluster-admin.`] : []),
    ...remedies,
  ];
}

function revert({ write, before }: Change): string {
  if (write.object && !before) return `remove it: ${kubectl('delete', write)}`;
  const added = write.object && isBinding(write.object) ? 'subjects' : 'lines';
  return `take the added ${added} out of ${targetKey(write.target)}: ${kubectl('edit', write)}`;
}

// An RBAC name can hold almost anything, and this command will be pasted into a shell.
function kubectl(verb: string, { target: { kind, namespace, name = '' } }: WriteEvent): string {
  const quoted = (word: string): string => (/^[\w.:@/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  return `kubectl ${verb} ${quoted(`${kind.toLowerCase()}/${name}`)}${namespace ? ` -n ${quoted(namespace)}` : ''}`;
}
