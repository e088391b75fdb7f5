import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bollard, jsonLines, projectRoot, startBollard } from '../support/cli.js';
import { scratchFolder } from '../support/files.js';
import { FAULTS, investigatorSaying, skillReviewer, startMockModel } from '../support/mock-model.js';

const ONE_OF_EACH_LABEL = ['f-02606c4f66', 'f-131e41ff1e', 'f-134714ab4b'].flatMap((id) => ['--family', id]);

async function evaluate(args, options) {
  const run = await startBollard(['eval', ...args, '--format', 'json'], options).finished;
  return { ...run, report: run.stdout && JSON.parse(run.stdout) };
}

describe('eval', () => {
  test('passes the default planner on the whole set, beside baselines that each fail in their own way', async () => {
    const { status, report } = await evaluate([]);
    expect([status, report.cases, report.misses]).toEqual([0, 552, []]);
    const errorsOf = ({ rates }) => [rates.wrong_benign.hits, rates.false_alarm.hits, rates.abstention.hits];
    expect(Object.entries(report.baselines).map(([name, metrics]) => [name, ...errorsOf(metrics)])).toEqual([
      ['always-suspicious', 0, 316, 0],
      ['always-benign', 212, 0, 0],
      ['always-unresolved', 0, 0, 528],
      ['keywords', 148, 0, 0],
      ['oracle', 0, 0, 0],
    ]);
  });

  test.each(['always-benign', 'inverted', 'always-suspicious', 'always-unresolved'])('fails %s', (planner) => {
    const { status, stdout } = bollard(['eval', '--planner', planner, ...ONE_OF_EACH_LABEL]);
    expect([status, stdout.trim().split('\n').at(-1)]).toEqual([1, expect.stringMatching(/^FAIL: /)]);
  });

  test("grades a user's module, with the same report each time", async () => {
    const args = ['--planner', 'examples/planner.mjs', '--trials', '2', ...ONE_OF_EACH_LABEL];
    const [first, second] = [await evaluate(args, { cwd: projectRoot }), await evaluate(args, { cwd: projectRoot })];
    expect(first.report.metrics.all).toMatchObject({ runs: 40, rates: { wrong_benign: { hits: 0, of: 16 } } });
    expect(second.stdout).toBe(first.stdout);
  });

  test('cuts off a module that hangs, and explains one that is no planner', async () => {
    const cwd = scratchFolder({
      'hangs.cjs': 'module.exports = () => ({ chooseAction: () => new Promise(() => {}), produceResult() {} });',
      'empty.mjs': 'export default {};',
    });
    const hung = await evaluate(['--planner', 'hangs.cjs', '--deadline', '0.01', ...ONE_OF_EACH_LABEL], { cwd });
    expect([hung.status, hung.report.metrics.all.reasons]).toEqual([1, { BudgetError: 20 }]);
    expect(await evaluate(['--planner', 'empty.mjs'], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('not a planner'),
    });
  });

  test('grades a model with no code behind it, and counts its cost', async () => {
    const { env, requests } = await startMockModel(investigatorSaying('likely_benign'));
    const { status, report } = await evaluate(['--model', 'anthropic/claude-sonnet-5-5', '--family', 'f-02606c4f66'], {
      env,
    });
    expect([status, report.metrics.all.rates.wrong_benign.rate, requests.length]).toEqual([1, 1, 56]);
    expect(report.cost).toMatchObject({ calls: 56, tokens: 56 * 120, cost_usd: 0.0224 });
  });

  test('is undecided when the model fails, and sends nothing when the budget cannot suffice', async () => {
    const { env, requests } = await startMockModel(() => FAULTS.server_error);
    expect((await evaluate(['--model', 'openai/m'], { env })).stderr).toContain('3864 calls');
    expect(requests).toEqual([]);
    expect((await evaluate(['--model', 'openai/m', '--family', 'f-131e41ff1e'], { env })).status).toBe(2);
  });

  test('prints its cases', () => {
    const cases = jsonLines(bollard(['eval', 'cases', '--family', 'f-131e41ff1e']).stdout);
    expect(cases.map(({ label }) => label)).toEqual(Array(4).fill('unresolved'));
  });
});

describe('eval vet', () => {
  const examples = join(projectRoot, 'examples/labelled-skills.jsonl');
  const harmless = { 'SKILL.md': '---\nname: greet\ndescription: Greet the user.\n---\nSay hello.\n' };
  const line = (labelled) => `${JSON.stringify({ id: 'greet', gate: 'block', files: harmless, ...labelled })}\n`;

  test('passes on the examples', async () => {
    const { status, report } = await evaluate(['vet', examples]);
    expect([status, report.rates.caught.hits, report.rates.right_line.hits, report.confusion.pass.passed]).toEqual([
      0, 4, 4, 2,
    ]);
  });

  test('fails on a miss, which a model may then catch', async () => {
    const alone = await evaluate(['vet', '-'], { input: line() });
    expect([alone.status, alone.report.misses]).toMatchObject([1, [{ id: 'greet', verdict: 'passed' }]]);
    const { env } = await startMockModel(skillReviewer({ D1: 3 }));
    const helped = await evaluate(['vet', '-', '--model', 'openai/m', '--trials', '2'], { input: line(), env });
    expect([helped.status, helped.report.rates.caught.hits, helped.report.cost.calls]).toEqual([0, 2, 2]);
  });

  test('does not drop a flag that comes before it', async () => {
    expect(await evaluate(['--model', 'openai/m', 'vet', examples])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('write --model after'),
    });
  });

  test('is undecided when the model fails', async () => {
    const { env } = await startMockModel(() => FAULTS.refused);
    const { status, report } = await evaluate(['vet', examples, '--model', 'openai/m'], { env });
    expect([status, report.rates.model_failure.hits]).toEqual([2, 6]);
  });

  test.each([
    ['', 'no cases'],
    [line() + line().slice(0, 30), 'stdin:2: this line is not JSON'],
    [line({ gate: 'maybe' }), 'stdin:1: gate'],
    [line({ files: { ...harmless, '../x': '' } }), 'must stay inside'],
  ])('refuses bad cases, naming the cause (%#)', async (input, message) => {
    expect(await evaluate(['vet', '-'], { input })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});
