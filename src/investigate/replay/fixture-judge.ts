import { isDeepStrictEqual } from 'node:util';
import { isSameRead } from '../loop/authorize.js';
import { describeRead, type Draft, type HeldEvidence, type PlannerContext, type Read } from '../loop/index.js';
import { requiredReadsOf, type FixtureEvent } from './fixture.js';
import { dangerousGains, rulesSchema } from './role-gains.js';

/** The code's verdict on a fixture: did the role gain something dangerous, and was exactly that approved? */
export function judgeFixture(context: PlannerContext): Draft {
  const event = context.event as FixtureEvent;
  const find = (read: Read): HeldEvidence | undefined =>
    context.evidence.find(({ untrusted_data }) => isSameRead(read, untrusted_data));
  const [, beforeRead, afterRead, , approvalRead] = requiredReadsOf(event);
  const [before, after] = [rulesIn(find(beforeRead)), rulesIn(find(afterRead))];
  const approval = find(approvalRead)?.untrusted_data.data;
  if (!before) return notUnderstood(beforeRead);
  if (!after) return notUnderstood(afterRead);
  if (typeof approval?.approved !== 'boolean') return notUnderstood(approvalRead);

  const gains = dangerousGains(before, after);
  const role = `${event.resource.kind} ${event.resource.name}`;
  const isApproved = covers(approval, event);
  const isSuspicious = gains.length > 0 && !isApproved;
  const summary =
    gains.length === 0
      ? `${role} gained nothing dangerous.`
      : `Holders of ${role} can now ${gains.join(', ')}. ${isApproved ? 'An' : 'No'} approval covers this change.`;
  return {
    status: isSuspicious ? 'confirmed_suspicious' : 'likely_benign',
    risk: isSuspicious ? 'high' : 'low',
    summary,
    findings: [{ claim: summary, evidence_ids: context.evidence.map(({ evidence }) => evidence.evidence_id) }],
    missing_evidence: [],
    recommended_next_actions: isSuspicious ? [`Ask ${event.actor.subject_id} why, and restore the earlier rules.`] : [],
  };
}

/** Undefined unless the answer is the very object that was asked for, and all of it is understood. */
function rulesIn(held: HeldEvidence | undefined): ReturnType<typeof rulesSchema.parse> | undefined {
  if (!held) return undefined;
  const { rules, ...identity } = held.untrusted_data.data;
  return isDeepStrictEqual(identity, held.untrusted_data.arguments) ? rulesSchema.safeParse(rules).data : undefined;
}

function covers(approval: Record<string, unknown>, { actor, resource, change }: FixtureEvent): boolean {
  return (
    approval.approved === true &&
    approval.change_id === change.change_id &&
    approval.subject_id === actor.subject_id &&
    approval.after_version === change.after_version &&
    isDeepStrictEqual(approval.resource, resource)
  );
}

function notUnderstood(read: Read): Draft {
  return {
    status: 'insufficient_evidence',
    risk: 'unknown',
    summary: `The answer to ${describeRead(read)} is not in a form that can be judged.`,
    findings: [],
    missing_evidence: [read.tool],
    recommended_next_actions: ['Review this change by hand.'],
  };
}
