// One write as an inquiry for the bounded loop: its evidence tools, the reads that its verb requires, and code's verdict.
import { MiB } from '../../core/limits.js';
import { groupBy } from '../../core/values.js';
import { maskDeep, maskSecrets } from '../../secrets/index.js';
import type { Change } from '../cluster/change.js';
import type {
  CitedFinding,
  Draft,
  EvidenceTool,
  Inquiry,
  InvestigationPolicy,
  PlannerContext,
  Read,
} from '../loop/index.js';
import type { Answer } from './answer.js';
import { describeCoverage } from './summary.js';
import { describeGains, describeReach, listed, targetKey } from './words.js';

export type CaseLimits = Partial<Omit<InvestigationPolicy, 'scope' | 'eventIds'>>;

const DEFAULT_LIMITS = {
  version: 'default-1',
  maxRuntimeSeconds: 300,
  maxModelCalls: 16,
  maxToolCalls: 12,
  maxEvidenceItems: 12,
  maxEvidenceBytes: 16 * MiB,
  maxContextBytes: MiB / 2,
};
/** The evidence lists this many gains and counts the rest. The result lists them all. */
const MAX_LISTED_GAINS = 2000;
const MAX_GAIN_FINDINGS = 20;

export function caseFor(change: Change, answer: Answer, limits: CaseLimits = {}): Inquiry {
  const tools = toolsFor(change, answer);
  const requiredReads = readsFor(change);
  const { at, verb, resource, actor, impersonated, outcome } = answer;
  return {
    eventId: change.write.auditId,
    event: maskDeep({ event_id: change.write.auditId, at, verb, resource, actor, impersonated, outcome }),
    policy: { ...DEFAULT_LIMITS, allowedTools: Object.keys(tools), ...limits, scope: requiredReads },
    source: { provenance: 'audit_log', tools },
    requiredReads,
    forewarning: answer.status === 'confirmed_suspicious' ? maskSecrets(answer.summary) : undefined,
    judge: (context) => draftOf(answer, context),
  };
}

// The arguments name the change by its digest: object names and audit ids are a client's text, of any length.
function readsFor({ write, before, missing }: Change): Read[] {
  const read = (tool: string, more = {}): Read => ({
    tool,
    arguments: { change_id: write.digest.slice(0, 16), ...more },
  });
  const stored = write.outcome === 'applied' && !write.bodies;
  return [
    read('get_change_event'),
    ...(stored && before ? [read('get_rbac_object', { version: 'before' })] : []),
    ...(write.object || write.mappings ? [read('get_rbac_object', { version: 'after' })] : []),
    ...(stored || missing.length > 0 ? [read('get_affected_grants')] : []),
    ...(stored && !write.removes ? [read('get_approval_record')] : []),
  ];
}

function toolsFor(change: Change, answer: Answer): Record<string, EvidenceTool> {
  const { object, mappings, ...event } = change.write;
  const tool = (
    source: string,
    description: string,
    data: (args: Record<string, string>) => object,
    ...more: string[]
  ): EvidenceTool => ({
    description,
    parameters: ['change_id', ...more],
    read: (args) => ({ source, observed_at: event.at, data: data(args) }),
  });
  const versions = ({ version }: Record<string, string>): object =>
    version === 'before' ? { ...change.before } : (object ?? { mappings });
  return {
    get_change_event: tool('audit-log', 'Who asked for what, and how the API server answered.', () => event),
    get_rbac_object: tool('history', 'The object, at version "before" or "after" the request.', versions, 'version'),
    get_affected_grants: tool('history', 'Who gained or lost what, with the bindings and roles that prove it.', () =>
      grantsOf(change),
    ),
    get_approval_record: tool(
      'approvals',
      'The approval that covers the change, or why the nearest does not.',
      () => answer.approval,
    ),
  };
}

function grantsOf({ diff, removed, gained, lost, possible, grantors, reach, missing, controlPlane }: Change): object {
  return {
    diff,
    removed,
    gained_count: gained.length,
    gained: gained.slice(0, MAX_LISTED_GAINS),
    lost: lost.slice(0, MAX_LISTED_GAINS),
    possible: possible.slice(0, MAX_LISTED_GAINS),
    bindings_and_roles: grantors,
    reach: reach.slice(0, MAX_LISTED_GAINS),
    control_plane: controlPlane ?? null,
    missing,
  };
}

function draftOf(answer: Answer, { evidence }: PlannerContext): Draft {
  const cite = (claim: string, ...tools: string[]): CitedFinding => ({
    claim,
    evidence_ids: evidence
      .filter((held) => tools.includes(held.evidence.method))
      .map((held) => held.evidence.evidence_id),
  });
  const { status, risk, summary, missing_evidence, recommended_next_actions, gained, approval } = answer;
  const byPath = [...groupBy(gained, ({ via }) => via)].slice(0, MAX_GAIN_FINDINGS);
  const findings = [
    cite(
      `${answer.actor.username}: ${answer.verb} of ${targetKey(answer.resource)}, ${answer.outcome}.`,
      'get_change_event',
      'get_rbac_object',
    ),
    ...byPath.map(([via, gains]) =>
      cite(`${describeGains(gains, 'can now')}, through ${via}.`, 'get_rbac_object', 'get_affected_grants'),
    ),
    ...(gained.length === 0 && status === 'likely_benign'
      ? [cite('No subject gained a dangerous capability.', 'get_affected_grants')]
      : []),
    ...(gained.length > 0 ? [cite(`Approval: ${describeCoverage(approval)}.`, 'get_approval_record')] : []),
    ...(answer.reach.length > 0
      ? [cite(`Path to cluster-admin: ${listed(answer.reach.map(describeReach))}.`, 'get_affected_grants')]
      : []),
  ];
  const cited = findings.filter(({ evidence_ids }) => evidence_ids.length > 0);
  return maskDeep({ status, risk, summary, findings: cited, missing_evidence, recommended_next_actions });
}
