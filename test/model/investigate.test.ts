import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { jsonLines, projectRoot, startBollard } from '../support/cli.js';
import { scratchFolder } from '../support/files.js';
import { FAULTS, investigatorSaying, PROVIDERS, startMockModel } from '../support/mock-model.js';
import { startServe } from '../support/service.js';

const INPUTS = ['--snapshot', 'snapshot.json', '--approvals', 'approvals.yaml'];
const cwd = join(projectRoot, 'examples/kube');

async function investigate(flags, env, inputs = INPUTS) {
  const run = await startBollard(['investigate', 'audit.jsonl', ...inputs, '--format', 'jsonl', ...flags], { cwd, env })
    .finished;
  const results = jsonLines(run.stdout);
  return { ...run, results, statuses: results.map(({ status }) => status) };
}

describe.each(PROVIDERS)('investigate --model %s', (provider) => {
  const model = ['--model', `${provider}/m`];

  test('the model writes the summary, but cannot call an unapproved gain benign', async () => {
    const { env, requests } = await startMockModel(investigatorSaying('likely_benign'));
    const byCode = await investigate([], env);
    expect([byCode.status, requests]).toEqual([1, []]);
    const { status, statuses, results } = await investigate(model, env);
    expect([status, statuses]).toEqual([1, byCode.statuses]);
    for (const { status, summary, termination_reason } of results) {
      const isBenign = status === 'likely_benign';
      expect([summary === 'In the words of the model.', termination_reason]).toEqual([
        isBenign,
        isBenign ? 'model_finished' : 'planner_overruled',
      ]);
    }
    expect(requests).toHaveLength(results.reduce((sum, { budget_usage }) => sum + budget_usage.model_calls, 0));
  });

  test.each(Object.entries(FAULTS))('%s leaves every change unresolved, after one call each', async (name, fault) => {
    const { env, requests } = await startMockModel(() => fault);
    const { status, statuses, results } = await investigate(
      [...model, ...(fault.hang ? ['--model-timeout', '0.2'] : [])],
      env,
    );
    expect([status, new Set(statuses)]).toEqual([2, new Set([fault.hang ? 'inconclusive' : 'investigation_failed'])]);
    expect(results.filter(({ summary }) => !summary.includes(name))).toEqual([]);
    expect(requests.length).toBeLessThanOrEqual(results.length);
  });
});

test('missing evidence is not turned into benign', async () => {
  const { env } = await startMockModel(investigatorSaying('likely_benign'));
  const [byCode, byModel] = [await investigate([], env, []), await investigate(['--model', 'openai/m'], env, [])];
  expect(byModel.statuses).toContain('insufficient_evidence');
  expect(byModel.statuses).toEqual(byCode.statuses);
});

const inventing = investigatorSaying('likely_benign', {
  findings: [{ claim: 'Fine.', evidence_ids: [`ev-${'1'.repeat(64)}`] }],
});
const asking = (tool, args) => () => ({ reply: { action: { type: 'tool_request', tool, arguments: args } } });

test.each([
  ['ToolNotAllowedError', asking('shell', { command: 'id' })],
  ['ScopeError', asking('get_change_event', { change_id: 'another' })],
  ['GroundingError', inventing],
])('%s fails the investigation, which still says what code found', async (reason, respond) => {
  const { env } = await startMockModel(respond);
  const { status, results } = await investigate(['--model', 'openai/m'], env);
  expect([status, new Set(results.map(({ termination_reason }) => termination_reason))]).toEqual([
    2,
    new Set([reason]),
  ]);
  expect(results.some(({ summary }) => summary.includes('Code alone finds it suspicious'))).toBe(true);
});

test('investigations that run together share one budget', async () => {
  const { env, requests } = await startMockModel(investigatorSaying('likely_benign'));
  const { status, statuses } = await investigate(['--model', 'openai/m', '--model-max-calls', '9'], env);
  expect([status, requests.length, statuses.at(-1)]).toEqual([2, 9, 'inconclusive']);
});

test('the store answers a second run, and a recording answers one with no key', async () => {
  const { env, requests } = await startMockModel(investigatorSaying('confirmed_suspicious'));
  const [store, recording] = [scratchFolder(), join(scratchFolder(), 'exchanges.jsonl')];
  const first = await investigate(['--model', 'openai/m', '--store', store, '--model-record', recording], env);
  const calls = requests.length;
  expect((await investigate(['--model', 'openai/m', '--store', store], env)).stdout).toBe(first.stdout);
  const replayed = await investigate(['--model', 'openai/m', '--model-replay', recording], {});
  expect(replayed.results.map(({ findings }) => findings)).toEqual(first.results.map(({ findings }) => findings));
  expect(requests).toHaveLength(calls);
});

test('serve --model gives the verdicts of code, in the words of the model where it agrees', async () => {
  const { env } = await startMockModel(investigatorSaying('likely_benign'));
  const inputs = INPUTS.map((word) => (word.startsWith('--') ? word : join(cwd, word)));
  const service = await startServe([...inputs, '--store', scratchFolder(), '--model', 'anthropic/m'], env);
  const { statuses } = await investigate([], {});
  await service.send(jsonLines(readFileSync(join(cwd, 'audit.jsonl'), 'utf8')));
  const results = await service.awaitResults(statuses.length);
  expect(results.map(({ status }) => status).sort()).toEqual(statuses.sort());
  expect(results.map(({ summary }) => summary)).toContain('In the words of the model.');
});
