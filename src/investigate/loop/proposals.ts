// The only shapes that a planner may return.
import { z } from 'zod';
import { maskDeep } from '../../secrets/index.js';
import { ContractError } from './errors.js';
import { RISKS, STATUSES, type Draft } from './record.js';

const MAX = {
  prose: 2048,
  line: 1024,
  findings: 32,
  citations: 64,
  missing: 64,
  nextActions: 16,
  arguments: 4,
  depth: 32,
};
const MAX_PROPOSAL_BYTES = 131_072;

const text = (maxLength: number): z.ZodString => z.string().min(1).max(maxLength);
const isUnique = (items: string[]): boolean => new Set(items).size === items.length;

/** Any JSON that is shallow enough to be walked without exhausting the stack. */
export const boundedJson = z
  .unknown()
  .refine((value) => nestsWithin(MAX.depth, value), `nested deeper than ${MAX.depth} levels`)
  .pipe(z.json());

function nestsWithin(depth: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return depth > 0 && Object.values(value).every((inner) => nestsWithin(depth - 1, inner));
}

export const actionSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('finish') }),
  z.strictObject({
    type: z.literal('tool_request'),
    // Not an enum: an unknown tool must be refused by the policy, and be recorded as that.
    tool: text(64),
    arguments: z.record(z.string(), boundedJson).refine((args) => Object.keys(args).length <= MAX.arguments),
  }),
]);
export type CheckedAction = z.infer<typeof actionSchema>;

const citations = z
  .array(z.string().regex(/^ev-[0-9a-f]{64}$/))
  .min(1)
  .max(MAX.citations)
  .refine(isUnique);

export const draftSchema = z.strictObject({
  status: z.enum(STATUSES),
  risk: z.enum(RISKS),
  summary: text(MAX.prose),
  findings: z.array(z.strictObject({ claim: text(MAX.prose), evidence_ids: citations })).max(MAX.findings),
  missing_evidence: z.array(text(MAX.line)).max(MAX.missing).refine(isUnique),
  recommended_next_actions: z.array(text(MAX.line)).max(MAX.nextActions),
});

export function checkAction(proposed: unknown): CheckedAction {
  return check(proposed, actionSchema, 'action');
}

export function checkDraft(proposed: unknown): Draft {
  return check(proposed, draftSchema, 'verdict');
}

// Through JSON, so that the planner keeps no hold on what was checked: no getter, no later edit.
function check<Value>(proposed: unknown, schema: z.ZodType<Value>, what: string): Value {
  let json: string | undefined;
  try {
    json = JSON.stringify(proposed);
  } catch {
    throw new ContractError(`The planner's ${what} is not JSON.`);
  }
  if (Buffer.byteLength(json ?? '') > MAX_PROPOSAL_BYTES)
    throw new ContractError(`The planner's ${what} is too large.`);
  const parsed = schema.safeParse(JSON.parse(json ?? 'null'));
  if (!parsed.success) throw new ContractError(`The planner's ${what} does not fit the contract.`);
  return maskDeep(parsed.data);
}

/** The draft cut to the contract's sizes, since a real change can give code more to say than a result holds. */
export function fitDraft(draft: Draft): Draft {
  const lines = (items: string[], count: number): string[] =>
    [...new Set(items.map((item) => clip(item, MAX.line)))].slice(0, count);
  return {
    status: draft.status,
    risk: draft.risk,
    summary: clip(draft.summary, MAX.prose),
    findings: draft.findings.slice(0, MAX.findings).map(({ claim, evidence_ids }) => ({
      claim: clip(claim, MAX.prose),
      evidence_ids: [...new Set(evidence_ids)].slice(0, MAX.citations),
    })),
    missing_evidence: lines(draft.missing_evidence, MAX.missing),
    recommended_next_actions: lines(draft.recommended_next_actions, MAX.nextActions),
  };
}

function clip(words: string, maxLength: number): string {
  return words.length > maxLength ? `${words.slice(0, maxLength - 1)}…` : words;
}
