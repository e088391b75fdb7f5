// What a proposed verdict must satisfy, and what stands when code disagrees.
import { Exit, type ExitCode } from '../../core/exit.js';
import { GroundingError } from './errors.js';
import type { PlannerContext } from './ports.js';
import type { CitedFinding, Draft, Risk, Status } from './record.js';

const RISK_OF: Record<Status, Risk> = {
  confirmed_suspicious: 'high',
  likely_benign: 'low',
  insufficient_evidence: 'unknown',
  inconclusive: 'unknown',
  investigation_failed: 'unknown',
};

export function isConclusive(status: Status): boolean {
  return RISK_OF[status] !== 'unknown';
}

export function exitCodeOf(status: Status): ExitCode {
  if (!isConclusive(status)) return Exit.undecided;
  return status === 'likely_benign' ? Exit.passed : Exit.blocked;
}

/** Checks references only: a well-cited wrong verdict passes here. */
export function checkGrounding(draft: Draft, context: PlannerContext): void {
  const held = new Set(context.evidence.map(({ evidence }) => evidence.evidence_id));
  const isGrounded = (ids: string[]): boolean => ids.length > 0 && ids.every((id) => held.has(id));
  if (!draft.findings.every(({ evidence_ids }) => isGrounded(evidence_ids)))
    throw new GroundingError('A finding cites evidence that does not exist.');
  if (draft.risk !== RISK_OF[draft.status]) throw new GroundingError('The risk does not match the status.');
  if (!isConclusive(draft.status)) return;
  if (draft.findings.length === 0) throw new GroundingError('A conclusive verdict has no finding.');
  if (draft.missing_evidence.length > 0 || context.missing_evidence.length > 0)
    throw new GroundingError('A conclusive verdict was given while evidence was missing.');
}

/** A planner may doubt a change that code finds benign. Any other verdict of the code's stands. */
export function isOverruled(planners: Draft, codes: Draft): boolean {
  return codes.status !== 'likely_benign' && planners.status !== codes.status;
}

/** The planner's verdict, with nothing that code found left out. */
export function withCodeFindings(planners: Draft, codes: Draft): Draft {
  return {
    ...planners,
    findings: [...codes.findings, ...planners.findings.map(attributed)],
    missing_evidence: [...codes.missing_evidence, ...planners.missing_evidence],
    recommended_next_actions: [...codes.recommended_next_actions, ...planners.recommended_next_actions],
  };
}

function attributed(finding: CitedFinding): CitedFinding {
  return { ...finding, claim: `Planner: ${finding.claim}` };
}
