// One plain sentence of what happened.
import { plural } from '../../core/values.js';
import type { Coverage } from '../approvals/match.js';
import type { Change, ControlPlaneTask } from '../cluster/change.js';
import type { WriteEvent } from '../sources/events.js';
import { describeGains, identityName, listed, targetKey } from './words.js';

const TASKS: Record<ControlPlaneTask, string> = {
  aggregation: 'copying in the rules of the roles that it aggregates; any gain belongs to the change that caused this',
  bootstrap: "restoring Kubernetes' own defaults",
  'namespace-deletion': 'clearing out a namespace that is being deleted',
};
const NOT_STORED = { denied: 'and was denied', failed: 'and the request failed', 'dry-run': 'as a dry run' };

export function summarise(change: Change, approval: Coverage): string {
  const { write } = change;
  const who =
    identityName(write.actor) + (write.impersonated ? `, impersonating ${identityName(write.impersonated)},` : '');
  if (write.outcome !== 'applied' && write.outcome !== 'unknown') {
    const would =
      change.possible.length > 0
        ? `; had it been stored, ${describeGains(change.possible, 'could')}`
        : '; nothing changed';
    const verb = write.verb === 'deletecollection' ? 'delete' : write.verb;
    return `${who} tried to ${verb} ${objectName(write)} ${NOT_STORED[write.outcome]}${would}.`;
  }
  return `${who} ${deed(change)}${consequence(change, approval)}.`;
}

function objectName({ target, verb }: WriteEvent): string {
  if (target.name) return targetKey(target);
  const kind = verb === 'deletecollection' ? `${target.kind}s` : `a ${target.kind}`;
  return target.namespace ? `${kind} in ${target.namespace}` : kind;
}

function deed({ write, before, removed }: Change): string {
  if (write.verb === 'deletecollection' && !write.bodies)
    return `deleted ${plural(removed.length, write.target.kind)}${write.target.namespace ? ` in ${write.target.namespace}` : ''}`;
  if (write.verb === 'delete' && write.object)
    return `marked ${objectName(write)} for deletion, and a finalizer keeps it in force`;
  if (write.removes || write.verb.startsWith('delete')) return `deleted ${objectName(write)}`;
  const created = write.verb === 'create' || (write.creates && !before && write.object);
  return `${created ? 'created' : 'changed'} ${objectName(write)}`;
}

function consequence({ write, gained, lost, possible, missing, controlPlane }: Change, approval: Coverage): string {
  if (controlPlane && missing.length === 0 && approval.outcome === 'not-needed') return `, ${TASKS[controlPlane]}`;
  if (gained.length > 0) return `, so ${describeGains(gained, 'can now')}; ${describeCoverage(approval)}`;
  if (possible.length > 0) return `; the earlier state is unknown, but ${describeGains(possible, 'may now')}`;
  if (missing.length > 0)
    return write.bodies || write.outcome === 'unknown'
      ? '; the log does not show the result'
      : '; the earlier state is unknown';
  return lost.length > 0 ? `, so ${describeGains(lost, 'can no longer')}` : '; nobody gained anything dangerous';
}

export function describeCoverage({ outcome, record, mismatches }: Coverage): string {
  if (outcome === 'not-needed') return 'no approval is needed';
  if (outcome === 'approved') return `${record?.id}, approved by ${record?.approver}, covers it`;
  if (outcome === 'trusted') return 'the policy trusts this actor to grant that';
  if (outcome === 'unreadable') return 'an approval that may cover it could not be read';
  const reasons = listed(
    mismatches.map(({ message }) => message),
    8,
  );
  if (record) return `${record.id} does not cover it, because ${reasons}`;
  return reasons ? `no approval covers it, and ${reasons}` : 'no approval covers it';
}
