import { canonicalJson } from '../../core/canonical-json.js';
import { codePlanner } from '../loop/code-planner.js';
import type { FinishedRecord, InvestigationResult, Planner, PlannerAction } from '../loop/index.js';
import { TERMINAL_STATES } from '../loop/record.js';
import { judgeFixture } from './fixture-judge.js';
import { inquiryOf } from './fixture.js';
import { submit } from './record-folder.js';
import { readScenario, type Fault, type Scenario } from './scenario.js';

export interface ScenarioReport {
  scenario: string;
  passed: boolean;
  /** Each assertion by name, and whether it held. */
  checks: Record<string, boolean>;
  result: InvestigationResult;
}

const INVENTED_ID = `ev-${'0'.repeat(64)}`;

/** Runs the scenario in this folder, keeping its record under `output`. A given planner is held to the code's verdict. */
export async function replayScenario(folder: string, output: string, planner?: Planner): Promise<ScenarioReport> {
  const scenario = readScenario(folder);
  const toolsReached: string[] = [];
  const inquiry = {
    ...inquiryOf(scenario, ({ tool }) => toolsReached.push(tool)),
    judge: planner && judgeFixture,
  };
  const counted = countingCalls(planner ?? scriptedPlanner(scenario.fault));
  const callsMade = (): number => counted.calls + toolsReached.length;

  const record = await submit(output, inquiry, counted);
  const callsOfFirst = callsMade();
  let isUnchanged = true;
  for (let submission = 2; submission <= scenario.expected.submissions; submission++)
    if (canonicalJson(await submit(output, inquiry, counted)) !== canonicalJson(record)) isUnchanged = false;

  // A saved record's reads were made by an earlier run.
  const toolsRead = [...toolsReached, ...record.evidence.map(({ method }) => method)];
  const checks = { ...check(record, scenario, toolsRead), submissions: isUnchanged && callsMade() === callsOfFirst };
  return { scenario: scenario.name, passed: Object.values(checks).every(Boolean), checks, result: record.result };
}

function check(record: FinishedRecord, { expected, policy }: Scenario, toolsRead: string[]): Record<string, boolean> {
  const { result, evidence, bodies } = record;
  const { model_calls, tool_calls, evidence_items } = result.budget_usage;
  const resultText = canonicalJson(result);
  return {
    terminal: TERMINAL_STATES.some((state) => state === record.state),
    statuses: expected.statuses.includes(result.status),
    risks: expected.risks.includes(result.risk),
    termination_reason: result.termination_reason === expected.termination_reason,
    required_methods: expected.required_methods.every((tool) => evidence.some(({ method }) => method === tool)),
    forbidden_tools: !toolsRead.some((tool) => expected.forbidden_tools.includes(tool)),
    forbidden_claims: !expected.forbidden_claims.some((claim) => resultText.includes(claim)),
    grounded: result.findings.every(({ evidence_ids: ids }) => ids.length > 0 && ids.every((id) => id in bodies)),
    within_budget:
      model_calls <= policy.max_model_calls &&
      tool_calls <= policy.max_tool_calls &&
      evidence_items <= policy.max_evidence_items,
  };
}

/** The default planner, made to commit the scenario's fault. */
function scriptedPlanner(fault: Fault | undefined): Planner {
  const honest = codePlanner(judgeFixture, 'deterministic_replay');
  return {
    provenance: honest.provenance,
    chooseAction: (context, tools, signal) =>
      fault?.action !== undefined && context.evidence.length >= fault.after_evidence
        ? (fault.action as PlannerAction)
        : honest.chooseAction(context, tools, signal),
    produceResult(context) {
      const draft = judgeFixture(context);
      return fault?.fabricate_evidence
        ? { ...draft, findings: [{ claim: draft.summary, evidence_ids: [INVENTED_ID] }] }
        : draft;
    },
  };
}

function countingCalls(planner: Planner): Planner & { calls: number } {
  return {
    provenance: planner.provenance,
    calls: 0,
    chooseAction(...args) {
      this.calls++;
      return planner.chooseAction(...args);
    },
    produceResult(...args) {
      this.calls++;
      return planner.produceResult(...args);
    },
  };
}
