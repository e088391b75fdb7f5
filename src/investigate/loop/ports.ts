// Everything that the loop needs from outside. It imports no vendor, cluster or storage code.
import type { Clock } from './clock.js';
import type { Draft, Evidence, EvidenceBody, InvestigationRecord, Read } from './record.js';

type Eventually<Value> = Value | Promise<Value>;

export interface ToolResponse {
  source: string;
  observed_at: string;
  data: object;
}

export interface EvidenceTool {
  /** One sentence, for a model that chooses among the tools. */
  description: string;
  parameters: readonly string[];
  /** Throws `ToolExecutionError` when the evidence is not to be had. */
  read(args: Record<string, string>, signal: AbortSignal): Eventually<ToolResponse>;
}

export interface EvidenceSource {
  /** Where the evidence comes from, such as `audit_log` or `synthetic_fixture`. */
  provenance: string;
  tools: Readonly<Record<string, EvidenceTool>>;
}

/** Trusted limits. A planner never sees them. */
export interface InvestigationPolicy {
  version: string;
  /** The events that a written policy covers. A policy that code derives from its event needs none. */
  eventIds?: readonly string[];
  allowedTools: readonly string[];
  /** Every read that may be made, exactly. */
  scope: readonly Read[];
  maxRuntimeSeconds: number;
  /** A full run of n reads needs at least n + 2 model calls, n + 1 tool calls and n + 1 evidence items. */
  maxModelCalls: number;
  maxToolCalls: number;
  maxEvidenceItems: number;
  maxEvidenceBytes: number;
  maxContextBytes: number;
}

export interface HeldEvidence {
  evidence: Evidence;
  untrusted_data: EvidenceBody;
}

/** All that a planner knows. */
export interface PlannerContext {
  event: object;
  /** In the order in which it was read. */
  evidence: HeldEvidence[];
  /** The reads that a conclusive verdict still needs. */
  missing_evidence: Read[];
}

export interface ToolDescription {
  name: string;
  description: string;
  parameters: readonly string[];
}

export type PlannerAction = { type: 'finish' } | { type: 'tool_request'; tool: string; arguments: object };

/** Proposes reads, then a verdict. Nothing that it returns is trusted. */
export interface Planner {
  /** Recorded with each result, such as `anthropic/claude-sonnet-5-5`. */
  provenance: string;
  chooseAction(context: PlannerContext, tools: ToolDescription[], signal: AbortSignal): Eventually<PlannerAction>;
  produceResult(context: PlannerContext, signal: AbortSignal): Eventually<Draft>;
}

/** The code's own verdict, from evidence that includes every required read. */
export type Judge = (context: PlannerContext) => Draft;

/** One event to investigate. Its secrets are already masked. */
export interface Inquiry {
  eventId: string;
  /** What the planner is told about the event. Keep it small: the detail belongs in evidence. */
  event: object;
  policy: InvestigationPolicy;
  source: EvidenceSource;
  /** What a conclusive verdict must have read, in order. */
  requiredReads: readonly Read[];
  /** Decides when there is no planner, and overrules a planner that is milder. Without it a planner is on its own. */
  judge?: Judge;
  /** What code already holds against the event. A run that ends with no verdict says it, so that failing hides nothing. */
  forewarning?: string;
}

export interface RunOptions {
  /** Whoever holds the claim chooses the id, and stores the finished record. */
  investigationId: string;
  /** By default, code makes the required reads and the inquiry's judge decides. */
  planner?: Planner;
  clock?: Clock;
  /** The last saved record of a run whose lease ran out. Its evidence is kept, and its budget stays spent. */
  resume?: InvestigationRecord;
  /**
   * Makes the record durable before each call of `planner`, so that a paid call is never forgotten. Without a planner
   * it is not called. When it throws, as it should once the lease is lost, the run stops and throws the same.
   */
  save?: (record: InvestigationRecord) => Eventually<void>;
}
