import { describe, expect, test } from 'vitest';
import { exampleInquiry } from '../../../test/support/scenarios.js';
import { fakeSecret } from '../../../test/support/secrets.js';
import { judgeFixture } from '../replay/fixture-judge.js';
import { codePlanner } from './code-planner.js';
import { findDamage, runInvestigation } from './index.js';

const suspicious = (limits) => exampleInquiry('S01-unapproved', limits);
const honest = codePlanner(judgeFixture, 'test');
const run = (inquiry, options = {}) => runInvestigation(inquiry, { investigationId: 'inv-1', ...options });
const endOf = ({ result: { status, termination_reason, budget_usage: used } }) =>
  `${status} ${termination_reason} ${used.model_calls}/${used.tool_calls}/${used.evidence_items}`;

const asking = (action) => ({ ...honest, chooseAction: () => action });
const concluding = (changes) => ({ ...honest, produceResult: (context) => ({ ...judgeFixture(context), ...changes }) });
const request = (tool, args) => ({ type: 'tool_request', tool, arguments: args });

function withTool(inquiry, name, read) {
  inquiry.source.tools[name] = { ...inquiry.source.tools[name], read };
  return inquiry;
}

test('with no planner, code makes the reads and judges, and nothing is saved on the way', async () => {
  const record = await run(suspicious(), { save: () => expect.unreachable() });
  expect(endOf(record)).toBe('confirmed_suspicious model_finished 7/5/5');
  expect([record.state, record.metadata.model_provider, findDamage(record)]).toEqual([
    'COMPLETED',
    'deterministic',
    undefined,
  ]);
});

describe('the budget', () => {
  test.each([
    [{ maxModelCalls: 7, maxToolCalls: 6, maxEvidenceItems: 6 }, 'confirmed_suspicious model_finished 7/5/5'],
    [{ maxModelCalls: 6 }, 'inconclusive BudgetError 6/5/5'],
    [{ maxModelCalls: 0 }, 'inconclusive BudgetError 0/0/0'],
    [{ maxToolCalls: 5 }, 'inconclusive BudgetError 5/5/5'],
    [{ maxEvidenceItems: 2 }, 'inconclusive BudgetError 2/2/2'],
  ])('%j ends as %s', async (limits, end) => expect(endOf(await run(suspicious(limits)))).toBe(end));

  test('a repeated read costs calls and adds no evidence', async () => {
    const planner = asking(request('get_change_event', { event_id: 'audit-4101' }));
    expect(endOf(await run(suspicious(), { planner }))).toBe('inconclusive BudgetError 12/12/1');
  });

  test('a call in flight is cancelled at the deadline', async () => {
    let given;
    const planner = { ...honest, chooseAction: (_context, _tools, signal) => new Promise(() => (given = signal)) };
    const stopped = { now: () => '2026-01-01T00:00:00Z', monotonicSeconds: () => 0 };
    const record = await run(suspicious({ maxRuntimeSeconds: 0.01 }), { planner, clock: stopped });
    expect([endOf(record), given.aborted]).toEqual(['inconclusive BudgetError 1/0/0', true]);
  });

  test('a late answer is discarded', async () => {
    let seconds = 0;
    const clock = { now: () => '2026-01-01T00:00:00Z', monotonicSeconds: () => seconds };
    const planner = { ...honest, produceResult: (context) => ((seconds = 301), judgeFixture(context)) };
    const record = await run(suspicious(), { planner, clock });
    expect([endOf(record), record.result.budget_usage.runtime_seconds]).toEqual([
      'inconclusive BudgetError 7/5/5',
      301,
    ]);
  });
});

describe('a planner out of bounds ends the run', () => {
  test.each([
    ['an unknown tool', request('shell', {}), 'ToolNotAllowedError'],
    ["a name from Object's prototype", request('constructor', {}), 'ToolNotAllowedError'],
    ['another event', request('get_change_event', { event_id: 'other' }), 'ScopeError'],
    ['an argument too many', request('get_change_event', { event_id: 'audit-4101', all: 'yes' }), 'ContractError'],
    ['an argument that is no string', request('get_change_event', { event_id: ['audit-4101'] }), 'ContractError'],
    ['an empty argument', request('get_change_event', { event_id: '' }), 'ContractError'],
    ['a field too many', { type: 'finish', max_model_calls: 64 }, 'ContractError'],
    ['nothing', undefined, 'ContractError'],
    [
      'arguments nested without end',
      request('x', { a: JSON.parse('['.repeat(2000) + ']'.repeat(2000)) }),
      'ContractError',
    ],
  ])('by asking for %s', async (_, action, reason) => {
    expect(endOf(await run(suspicious(), { planner: asking(action) }))).toBe(`investigation_failed ${reason} 1/0/0`);
  });

  test('by asking for a registered tool that the policy leaves out', async () => {
    const record = await run(suspicious({ allowedTools: ['get_change_event'] }), { planner: honest });
    expect(endOf(record)).toBe('investigation_failed ToolNotAllowedError 2/1/1');
  });

  test.each([
    ['no finding', { findings: [] }],
    ['a risk that does not match', { risk: 'low' }],
    ['evidence that it says is missing', { missing_evidence: ['more'] }],
    ['invented evidence', { findings: [{ claim: 'x', evidence_ids: [`ev-${'a'.repeat(64)}`] }] }],
  ])('by concluding with %s', async (_, changes) => {
    const record = await run(suspicious(), { planner: concluding(changes) });
    expect([endOf(record), record.result.findings]).toEqual(['investigation_failed GroundingError 7/5/5', []]);
  });

  test('by throwing, and its words are not kept', async () => {
    const planner = { ...honest, chooseAction: () => Promise.reject(new Error('private words')) };
    const record = await run(suspicious(), { planner });
    expect(endOf(record)).toBe('investigation_failed ModelError 1/0/0');
    expect(JSON.stringify(record)).not.toContain('private words');
  });
});

test.each([
  ['covers another event', { eventIds: ['other'] }, 'PolicyError'],
  ['allows a tool that the source lacks', { allowedTools: ['get_pods'] }, 'ContractError'],
  ['leaves no room for the context', { maxContextBytes: 10 }, 'ContractError'],
])('a policy that %s fails with no call', async (_, limits, reason) => {
  expect(endOf(await run(suspicious(limits), { planner: honest }))).toBe(`investigation_failed ${reason} 0/0/0`);
});

describe('evidence', () => {
  const envelope = (data) => ({ source: 'test', observed_at: '2026-01-01T00:00:00Z', data });

  test.each([
    ['throws', () => Promise.reject(new Error('down'))],
    ['answers in another shape', () => ({ data: {} })],
    ['answers with what JSON cannot hold', () => envelope({ ratio: NaN })],
    ['answers with too much', () => envelope({ padding: 'x'.repeat(8192) })],
  ])('is insufficient when a tool %s', async (_, read) => {
    const record = await run(withTool(exampleInquiry('S02-approved'), 'get_subject_bindings', read));
    expect(endOf(record)).toBe('insufficient_evidence ToolExecutionError 4/4/3');
    expect(record.result.missing_evidence).toEqual(['get_subject_bindings']);
  });

  test("is masked before it is hashed, as are a planner's words", async () => {
    const token = fakeSecret.githubToken();
    const inquiry = withTool(suspicious(), 'get_subject_bindings', () => envelope({ note: token }));
    const record = await run(inquiry, { planner: concluding({ summary: `It holds ${token}` }) });
    expect([record.result.summary, findDamage(record)]).toEqual(['It holds [masked]', undefined]);
    expect(JSON.stringify(record)).not.toContain(token);
  });
});

describe("the code's verdict", () => {
  const benign = { status: 'likely_benign', risk: 'low', summary: 'Nothing to see.' };

  test('stands against a milder one, which survives only in the audit', async () => {
    const record = await run(suspicious(), { planner: concluding(benign) });
    expect(endOf(record)).toBe('confirmed_suspicious planner_overruled 7/5/5');
    expect(JSON.stringify(record.result)).not.toContain(benign.summary);
    expect(JSON.stringify(record.audit)).toContain(benign.summary);
  });

  test('stands when the planner gives up without reading', async () => {
    const shrug = {
      status: 'inconclusive',
      risk: 'unknown',
      summary: 'Who knows.',
      findings: [],
      missing_evidence: [],
      recommended_next_actions: [],
    };
    const planner = { ...asking({ type: 'finish' }), produceResult: () => shrug };
    expect(endOf(await run(suspicious(), { planner }))).toBe('confirmed_suspicious planner_overruled 2/5/5');
  });

  test('cannot be changed by editing the context', async () => {
    const forge = (context) => {
      context.evidence.at(-1).untrusted_data.data.approved = true;
      return judgeFixture(context);
    };
    const record = await run(suspicious(), { planner: { ...honest, produceResult: forge } });
    expect([record.result.status, findDamage(record)]).toEqual(['confirmed_suspicious', undefined]);
  });

  test('keeps its findings when the planner agrees, under the summary of the planner', async () => {
    const { result } = await run(suspicious(), { planner: concluding({ summary: 'Mine.' }) });
    expect(result.summary).toBe('Mine.');
    expect(result.findings.map(({ claim }) => claim.split(' ')[0])).toEqual(['Holders', 'Planner:']);
  });

  test('gives way to a stricter one, and says whose that is', async () => {
    const planner = concluding({ status: 'confirmed_suspicious', risk: 'high' });
    const { result } = await run(exampleInquiry('S02-approved'), { planner });
    expect(result.status).toBe('confirmed_suspicious');
    expect(result.findings.at(-1).claim).toMatch(/^Planner: /);
  });
});

describe('a takeover', () => {
  async function savedBeforeCall(call, inquiry) {
    let [saved, calls] = [undefined, 0];
    const save = (record) => {
      saved = JSON.parse(JSON.stringify(record));
      if (saved.usage.model_calls === call) throw new Error('lease lost');
    };
    const planner = { ...honest, chooseAction: (...args) => (calls++, honest.chooseAction(...args)) };
    await expect(run(inquiry, { planner, save })).rejects.toThrow('lease lost');
    expect(calls).toBe(call - 1);
    return saved;
  }

  test('keeps the evidence and the chain, and the lost call stays spent', async () => {
    const record = await run(suspicious(), { planner: honest, resume: await savedBeforeCall(3, suspicious()) });
    expect([endOf(record), findDamage(record)]).toEqual(['confirmed_suspicious model_finished 8/5/5', undefined]);
    expect(record.audit.filter(({ kind }) => kind === 'taken_over')).toHaveLength(1);
  });

  test('gets no fresh calls and no fresh time', async () => {
    const tight = suspicious({ maxModelCalls: 7 });
    const resume = await savedBeforeCall(3, tight);
    expect(endOf(await run(tight, { planner: honest, resume }))).toBe('inconclusive BudgetError 7/5/5');
    resume.usage.runtime_seconds = 300;
    expect(endOf(await run(tight, { planner: honest, resume }))).toBe('inconclusive BudgetError 3/2/2');
  });

  test('of a finished record changes nothing', async () => {
    const resume = await run(suspicious());
    expect(await run(suspicious(), { planner: asking(null), resume })).toBe(resume);
  });
});

test.each([
  ['an audit entry is edited', (record) => (record.audit[3].kind = 'failure'), 'audit entry 4 is edited'],
  ['an audit entry is removed', (record) => record.audit.splice(3, 1), 'audit entry 4 is missing'],
  ['the trail is cut short', (record) => record.audit.pop(), 'the end of the audit trail is missing'],
  ['evidence is edited', (record) => (Object.values(record.bodies)[4].data.approved = true), 'is edited or missing'],
  ['evidence is dropped', (record) => record.evidence.pop(), 'differs from the audit trail'],
  ['the verdict is edited', (record) => (record.result.status = 'likely_benign'), 'the result is edited'],
])('damage is found when %s', async (_, damage, message) => {
  const record = await run(suspicious());
  damage(record);
  expect(findDamage(record)).toContain(message);
});
