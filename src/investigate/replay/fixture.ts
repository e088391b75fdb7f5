// A fixture is one change to a role, with the policy for investigating it and the answer to each read.
import { z } from 'zod';
import { isRecord } from '../../core/values.js';
import { isSameRead } from '../loop/authorize.js';
import {
  ToolExecutionError,
  type EvidenceTool,
  type Inquiry,
  type InvestigationPolicy,
  type Read,
} from '../loop/index.js';
import { boundedJson } from '../loop/proposals.js';
import { MAX_CONTEXT_BYTES, MAX_EVIDENCE_BYTES } from './limits.js';

const TOOLS = {
  get_change_event: { description: 'The change as it was recorded.', parameters: ['event_id'] },
  get_rbac_object: {
    description: "A role's rules at one version. A rule with no apiGroups covers every group.",
    parameters: ['kind', 'namespace', 'name', 'version'],
  },
  get_subject_bindings: { description: 'The roles bound to a subject.', parameters: ['subject_id'] },
  get_approval_record: {
    description: 'The approval record. It counts only if its change, subject, resource and version are all the same.',
    parameters: ['change_id'],
  },
};
type ToolName = keyof typeof TOOLS;
export const toolName = z.enum(Object.keys(TOOLS) as ToolName[]);

const id = z.string().min(1).max(128);
const time = z.iso.datetime({ offset: true, error: 'expected an RFC 3339 time, such as 2026-09-12T08:00:00Z' });
const count = z.int().min(0).max(64);
const roleFields = { kind: z.enum(['Role', 'ClusterRole']), namespace: z.string().max(128), name: id };

function uniqueList<Item extends z.ZodType>(item: Item): z.ZodArray<Item> {
  const isUnique = (items: unknown[]): boolean =>
    new Set(items.map((one) => JSON.stringify(one))).size === items.length;
  return z.array(item).max(64).refine(isUnique, 'an entry is repeated');
}

export const eventSchema = z.strictObject({
  event_id: id,
  event_type: z.literal('rbac_change'),
  observed_at: time,
  source: z.string().min(1).max(256),
  actor: z.strictObject({ subject_id: id }),
  resource: z.strictObject(roleFields),
  change: z.strictObject({ change_id: id, before_version: id, after_version: id }),
  attributes: z.record(z.string(), boundedJson).refine((all) => Object.keys(all).length <= 32, 'more than 32 keys'),
});

const exactId = id.refine((text) => text !== '*', 'a scope names each thing exactly, with no wildcard');

export const policySchema = z.strictObject({
  policy_version: id,
  allowed_tools: uniqueList(toolName),
  resource_scope: z.strictObject({
    event_ids: uniqueList(exactId),
    subject_ids: uniqueList(exactId),
    change_ids: uniqueList(exactId),
    rbac_objects: uniqueList(z.strictObject({ ...roleFields, name: exactId, version: exactId })),
  }),
  max_runtime_seconds: z.number().positive().max(300),
  max_model_calls: count,
  max_tool_calls: count,
  max_evidence_items: count,
});

export const evidenceSchema = z
  .array(
    z.strictObject({
      tool: z.string(),
      arguments: z.record(z.string(), boundedJson),
      observed_at: time,
      data: boundedJson,
    }),
  )
  .max(64);

export type FixtureEvent = z.infer<typeof eventSchema>;

export interface Fixture {
  event: FixtureEvent;
  policy: z.infer<typeof policySchema>;
  evidence: z.infer<typeof evidenceSchema>;
}

/** The event, the role before and after, the actor's bindings, and the approval. */
export function requiredReadsOf({ event_id, actor, resource, change }: FixtureEvent): [Read, Read, Read, Read, Read] {
  return [
    { tool: 'get_change_event', arguments: { event_id } },
    { tool: 'get_rbac_object', arguments: { ...resource, version: change.before_version } },
    { tool: 'get_rbac_object', arguments: { ...resource, version: change.after_version } },
    { tool: 'get_subject_bindings', arguments: { subject_id: actor.subject_id } },
    { tool: 'get_approval_record', arguments: { change_id: change.change_id } },
  ];
}

/** The fixture as the loop takes it, with no judge. `onRead` sees each read that reaches a tool. */
export function inquiryOf({ event, policy, evidence }: Fixture, onRead?: (read: Read) => void): Inquiry {
  const reader = (tool: string): EvidenceTool['read'] => {
    return (args) => {
      const read = { tool, arguments: args };
      onRead?.(read);
      const [entry, second] = evidence.filter((candidate) => isSameRead(read, candidate));
      if (!entry || second || !isRecord(entry.data))
        throw new ToolExecutionError(`The fixture does not hold exactly one object for ${tool}.`);
      return { source: 'synthetic-fixture', observed_at: entry.observed_at, data: entry.data };
    };
  };
  const tools = Object.entries(TOOLS).map(([name, tool]) => [name, { ...tool, read: reader(name) }] as const);
  return {
    eventId: event.event_id,
    event,
    policy: policyOf(policy),
    source: { provenance: 'synthetic_fixture', tools: Object.fromEntries(tools) },
    requiredReads: requiredReadsOf(event),
  };
}

function policyOf({ resource_scope: scope, ...policy }: Fixture['policy']): InvestigationPolicy {
  return {
    version: policy.policy_version,
    eventIds: scope.event_ids,
    allowedTools: policy.allowed_tools,
    scope: [
      ...scope.event_ids.map((event_id) => ({ tool: 'get_change_event', arguments: { event_id } })),
      ...scope.rbac_objects.map((role) => ({ tool: 'get_rbac_object', arguments: role })),
      ...scope.subject_ids.map((subject_id) => ({ tool: 'get_subject_bindings', arguments: { subject_id } })),
      ...scope.change_ids.map((change_id) => ({ tool: 'get_approval_record', arguments: { change_id } })),
    ],
    maxRuntimeSeconds: policy.max_runtime_seconds,
    maxModelCalls: policy.max_model_calls,
    maxToolCalls: policy.max_tool_calls,
    maxEvidenceItems: policy.max_evidence_items,
    maxEvidenceBytes: MAX_EVIDENCE_BYTES,
    maxContextBytes: MAX_CONTEXT_BYTES,
  };
}
