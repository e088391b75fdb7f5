// A case is all that one investigation needs, so that any worker can run it without the cluster's state.
import { digestOf, sha256 } from '../../core/hash.js';
import type { NewCase } from '../../store/revisions.js';
import { columnText } from '../../store/rows.js';
import { answerFor, type Answer } from '../answer/answer.js';
import type { Approval } from '../approvals/approval.js';
import type { Change } from '../cluster/change.js';
import { DEFAULT_POLICY, type Policy } from './policy.js';
import type { Cause } from './result.js';

/** Everything but the history that decides how a cluster's changes are judged. */
export interface Terms {
  approvals: Approval[];
  severalClusters: boolean;
  policy: Policy;
  /** The provenance of the model, if there is one. */
  planner: string | null;
}

export const DEFAULT_TERMS: Terms = {
  approvals: [],
  severalClusters: false,
  policy: DEFAULT_POLICY,
  planner: null,
};

export interface CaseFile {
  change: Change;
  answer: Answer;
  policy: Omit<Policy, 'version' | 'trusted_actors'>;
  planner: string | null;
}

const SEARCHED_CHARACTERS = 8000;

export function caseOf(cluster: string, change: Change, terms: Terms, cause: Cause): NewCase {
  const { approvals, severalClusters, planner } = terms;
  const { version, trusted_actors: trusted, ...policy } = terms.policy;
  const answer = answerFor(change, { approvals, trusted, cluster, severalClusters });
  const file = JSON.stringify({ change, answer, policy, planner } satisfies CaseFile);
  const { digest, auditId, at, target, actor } = change.write;
  return {
    cluster,
    write_key: digest,
    id: `inv-${digestOf([cluster, digest, policy.policy_version])}`,
    event_id: columnText(auditId),
    at: Date.parse(at),
    kind: target.kind,
    namespace: columnText(target.namespace ?? ''),
    name: columnText(target.name ?? ''),
    actor: columnText(actor.username),
    search: columnText(searchWords(change).join(' ').toLowerCase(), SEARCHED_CHARACTERS),
    applied: answer.applied ? 1 : 0,
    cause,
    case_file: file,
    case_digest: sha256(file),
  };
}

function searchWords({ write, gained, possible }: Change): string[] {
  const { target, actor, impersonated, auditId } = write;
  const gains = [...gained, ...possible].flatMap(({ subject, capability, role }) => [subject, capability, role]);
  const words = [target.namespace, target.name, actor.username, impersonated?.username, auditId, ...gains];
  return [...new Set(words.flatMap((word) => word ?? []))];
}
