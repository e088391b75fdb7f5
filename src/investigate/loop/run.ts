// The bounded loop: a planner proposes, and this code decides.
import { canonicalJson } from '../../core/canonical-json.js';
import { authorize, describeTools } from './authorize.js';
import { Budget, type CallKind } from './budget.js';
import { systemClock, type Clock } from './clock.js';
import { codePlanner } from './code-planner.js';
import { ContractError, InvestigationError, ModelError, PolicyError, ToolExecutionError } from './errors.js';
import { toEvidence } from './evidence.js';
import { Journal, metadataOf, newRecord } from './journal.js';
import type { Inquiry, Judge, Planner, PlannerContext, RunOptions } from './ports.js';
import { checkAction, checkDraft, fitDraft, type CheckedAction } from './proposals.js';
import { isFinished, type Draft, type FinishedRecord } from './record.js';
import { checkGrounding, isOverruled, withCodeFindings } from './verdict.js';

type Request = Omit<Extract<CheckedAction, { type: 'tool_request' }>, 'type'>;

/** Runs one investigation to its end. Whatever the planner or a tool does is a result; only `save` can make it throw. */
export async function runInvestigation(inquiry: Inquiry, options: RunOptions): Promise<FinishedRecord> {
  if (options.resume && isFinished(options.resume)) return options.resume;
  return new Run(inquiry, options).toEnd();
}

class Run {
  private readonly planner: Planner;
  /** The default planner is our own code: it needs no copies, checks of shape or saves, and its calls need no audit. */
  private readonly isForeign: boolean;
  private readonly clock: Clock;
  private readonly journal: Journal;
  private readonly budget: Budget;
  private toolInUse = '';

  constructor(
    private readonly inquiry: Inquiry,
    private readonly options: RunOptions,
  ) {
    const planner = options.planner ?? (inquiry.judge && codePlanner(inquiry.judge));
    if (!planner) throw new TypeError('An investigation needs a planner or a judge.');
    this.planner = planner;
    this.isForeign = options.planner !== undefined;
    this.clock = options.clock ?? systemClock;
    const metadata = metadataOf(inquiry, planner.provenance);
    const record = options.resume ? structuredClone(options.resume) : newRecord(options.investigationId, metadata);
    this.journal = new Journal(record, inquiry, this.clock);
    this.budget = new Budget(record.usage, inquiry.policy, this.clock);
  }

  async toEnd(): Promise<FinishedRecord> {
    try {
      this.begin();
      for (let action = await this.nextAction(); action.type !== 'finish'; action = await this.nextAction())
        await this.read(action);
      const draft = await this.draft();
      const { judge } = this.inquiry;
      return this.isForeign && judge ? await this.holdToCode(draft, judge) : this.finish(draft, 'model_finished');
    } catch (error) {
      if (!(error instanceof InvestigationError)) throw error;
      return this.fail(error);
    }
  }

  private begin(): void {
    const { journal, inquiry } = this;
    const { metadata, usage } = journal.record;
    if (this.options.resume) {
      journal.note('taken_over', { usage: { ...usage }, model_provider: this.planner.provenance });
    } else {
      journal.enter('VALIDATED');
      journal.enter('POLICY_LOADED');
      journal.note('policy_loaded', { ...metadata });
    }
    if (inquiry.policy.eventIds?.includes(inquiry.eventId) === false)
      throw new PolicyError('The policy does not cover this event.');
    if (!inquiry.policy.allowedTools.every((name) => Object.hasOwn(inquiry.source.tools, name)))
      throw new ContractError('The evidence source lacks a tool that the policy allows.');
    journal.enter('INVESTIGATING');
  }

  private async nextAction(): Promise<CheckedAction> {
    const proposed = await this.askPlanner((context) =>
      this.planner.chooseAction(context, describeTools(this.inquiry), this.budget.signal),
    );
    const action = this.isForeign ? checkAction(proposed) : (proposed as CheckedAction);
    this.journal.note('model_action', { action });
    return action;
  }

  private async draft(): Promise<Draft> {
    const proposed = await this.askPlanner((context) => this.planner.produceResult(context, this.budget.signal));
    const draft = this.isForeign ? checkDraft(proposed) : proposed;
    // A rejected or overruled draft survives only here. The code's own is the result itself.
    this.journal.note('model_result_received', this.isForeign ? { draft } : { status: draft.status });
    checkGrounding(draft, this.journal.context());
    return draft;
  }

  private async askPlanner<Answer>(ask: (context: PlannerContext) => Answer | Promise<Answer>): Promise<Answer> {
    if (!this.isForeign) {
      this.budget.reserve('model');
      return this.call('model', () => ask(this.journal.context()));
    }
    const context = this.copyOfContext();
    this.reserve('model');
    await this.options.save?.(this.journal.record);
    return this.call('model', () => ask(context));
  }

  private copyOfContext(): PlannerContext {
    const json = canonicalJson(this.journal.context());
    if (Buffer.byteLength(json) > this.inquiry.policy.maxContextBytes)
      throw new ContractError('The evidence is too large to show to the planner.');
    return JSON.parse(json) as PlannerContext;
  }

  private async read(request: Request): Promise<void> {
    const { read, tool } = this.permit(request);
    this.reserve('tool');
    this.toolInUse = read.tool;
    const response = await this.call('tool', () => tool.read({ ...read.arguments }, this.budget.signal));
    this.journal.keep(toEvidence(read, response, this.clock.now(), this.inquiry.policy.maxEvidenceBytes));
  }

  private permit(request: Request): ReturnType<typeof authorize> {
    try {
      const permitted = authorize(request, this.inquiry);
      this.journal.note('policy_permitted', { tool: request.tool });
      return permitted;
    } catch (error) {
      this.journal.note('policy_rejected', { tool: request.tool, reason: (error as Error).name });
      throw error;
    }
  }

  private reserve(kind: CallKind): void {
    this.budget.reserve(kind);
    this.journal.note('budget_reserved', { call: kind });
  }

  private async call<Answer>(kind: CallKind, make: () => Answer | Promise<Answer>): Promise<Answer> {
    if (this.isForeign) this.journal.note('call_started', { call: kind });
    try {
      const answer = await this.budget.inTime(make);
      if (this.isForeign) this.journal.note('call_completed', { call: kind });
      return answer;
    } catch (error) {
      if (error instanceof InvestigationError) throw error;
      // Its text is not ours, and could hold a key.
      throw kind === 'tool' ? new ToolExecutionError('The tool failed.') : new ModelError('The planner failed.');
    }
  }

  /** Makes the reads that the planner left out, so that stopping early cannot hide what code would find. */
  private async holdToCode(planners: Draft, judge: Judge): Promise<FinishedRecord> {
    for (const read of this.journal.context().missing_evidence) await this.read(read);
    const context = this.journal.context();
    const codes = judge(context);
    checkGrounding(codes, context);
    if (!isOverruled(planners, codes)) return this.finish(withCodeFindings(planners, codes), 'model_finished');
    this.journal.note('planner_overruled', { proposed: planners.status, status: codes.status });
    return this.finish(codes, 'planner_overruled');
  }

  private fail({ name, message, status }: InvestigationError): FinishedRecord {
    const { forewarning } = this.inquiry;
    const warning = forewarning ? ` Code alone finds it suspicious: ${forewarning}` : '';
    this.journal.note('failure', { reason: name, message });
    const draft: Draft = {
      status,
      risk: 'unknown',
      summary: `No verdict was reached. ${message}${warning}`,
      findings: [],
      missing_evidence: status === 'insufficient_evidence' ? [this.toolInUse] : [],
      recommended_next_actions: ['Review this change by hand.'],
    };
    return this.finish(draft, name);
  }

  private finish(draft: Draft, reason: string): FinishedRecord {
    this.budget.measureTime();
    return this.journal.finish(fitDraft(draft), reason);
  }
}
