// What the routes accept, and the OpenAPI description of what they answer.
import { z } from '@hono/zod-openapi';
import { RISKS, STATUSES } from '../../investigate/loop/index.js';
import { CAUSES } from '../../investigate/pipeline/result.js';
import { MAX_PAGE_SIZE } from '../limits.js';
import { refusal } from '../refusal.js';

const time = z.iso.datetime({ offset: true }).or(z.iso.date());
const instant = time.transform((text) => new Date(text));
const objects = z.array(z.looseObject({}));
const counts = z.partialRecord(z.enum(STATUSES), z.int());

const filterQuery = z.strictObject({
  cluster: z.string().optional(),
  status: z
    .string()
    .transform((list) => list.split(','))
    .pipe(z.array(z.enum(STATUSES)))
    .optional()
    .describe('One status, or several with commas between them.'),
  kind: z.string().optional(),
  namespace: z.string().optional(),
  actor: z.string().optional(),
  applied: z
    .enum(['true', 'false'])
    .transform((text) => text === 'true')
    .optional(),
  search: z.string().optional().describe('Text in the name, the actor, or a subject, role or capability gained.'),
  since: instant.optional(),
  until: instant.optional(),
});

export const listQuery = filterQuery.extend({
  limit: z.coerce
    .number()
    .int()
    .min(1)
    .transform((limit) => Math.min(limit, MAX_PAGE_SIZE))
    .default(100)
    .describe(`A page holds at most ${MAX_PAGE_SIZE}.`),
  cursor: z.string().optional().describe('The `next` of the page before.'),
});

export const summaryQuery = filterQuery.extend({ buckets: z.coerce.number().int().min(1).max(500).default(48) });
export const revisionQuery = z.strictObject({ revision: z.coerce.number().int().min(1).optional() });
export const decisionBody = z.strictObject({
  decision: z.enum(['go', 'no-go']),
  why: z.string().trim().min(1),
  item: z.int().min(1).or(z.literal('all')).optional().describe('By default, the one that halted the run.'),
});

const result = z
  .looseObject({
    investigation_id: z.string(),
    event_id: z.string().describe("The event's auditID, which a client can choose."),
    cluster: z.string(),
    revision: z.int(),
    current: z.boolean(),
    cause: z.enum(CAUSES),
    status: z.enum(STATUSES),
    risk: z.enum(RISKS),
    summary: z.string(),
    applied: z.boolean(),
    gained: z.array(z.looseObject({ subject: z.string(), capability: z.string(), scope: z.string(), via: z.string() })),
    findings: z.array(z.object({ claim: z.string(), evidence_ids: z.array(z.string()) })),
    missing_evidence: z.array(z.string()),
    recommended_next_actions: z.array(z.string()),
    use: objects,
    revoked: objects,
    follow_up_complete: z.boolean(),
    budget_usage: z.record(z.string(), z.number()),
    termination_reason: z.string(),
    timestamps: z.object({ started_at: z.string(), finished_at: z.string() }),
  })
  .openapi('Result');

export const answers = {
  error: z.looseObject({ error: z.string() }).openapi('Error'),
  health: z.object({ status: z.string() }),
  receipt: z.looseObject({ events: z.int(), writes: z.int(), unreadable: z.int() }),
  page: z.object({ items: z.array(result), next: z.string().nullable() }),
  investigation: z.looseObject({ result, evidence: objects, audit: objects, revisions: objects }),
  summary: z.object({ counts, bucket_seconds: z.number(), buckets: z.array(z.object({ start: z.string(), counts })) }),
  clusters: z.object({
    items: z.array(z.object({ name: z.string(), has_snapshot: z.boolean(), last_heard_at: z.string().nullable() })),
  }),
  runs: z.object({ items: objects }),
  object: z.looseObject({}),
};

export function parseRequest<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw refusal(400, [issue?.path[0]?.toString(), issue?.message].filter(Boolean).join(': '));
}
