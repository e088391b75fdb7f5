import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startBollard } from '../support/cli.js';
import { scratchFolder, scratchRepository, writeFiles } from '../support/files.js';
import { FAULTS, PROVIDERS, startMockModel } from '../support/mock-model.js';
import { sarifErrors } from '../support/sarif.js';
import { fakeSecret } from '../support/secrets.js';

const route = (...body) => ["app.delete('/users/:id', async (req, res) => {", ...body, '});', ''].join('\n');
const [GUARD, ACTION] = ['  requireAdmin(req);', '  await users.remove(req.params.id);'];
const UNGUARDED = { 'src/routes.js': route(ACTION) };

const finding = (changes) => ({
  kind: 'missing-authorization',
  file: 'src/routes.js',
  line: 40,
  quote: 'requireAdmin(req)',
  why: 'The guard is gone.',
  fix: 'Restore it.',
  confidence: 'certain',
  ...changes,
});
const finds =
  (...findings) =>
  () => ({ reply: { findings } });

async function check(changes, respond, flags = [], model = 'anthropic/m') {
  const { env, requests } = await startMockModel(respond);
  const cwd = scratchRepository({ 'src/routes.js': route(GUARD, ACTION) });
  writeFiles(cwd, changes);
  const run = await startBollard(['check', '--format', 'json', '--model', model, ...flags], { cwd, env }).finished;
  return { ...run, requests, report: JSON.parse(run.stdout) };
}

describe.each(PROVIDERS)('check --model %s', (provider) => {
  test('a finding fails the gate, on the line where its quote is', async () => {
    const { status, report, requests } = await check(UNGUARDED, finds(finding()), [], `${provider}/m`);
    expect([status, report.verdict]).toEqual([1, 'FAIL']);
    expect(report.findings).toMatchObject([
      { rule: 'model-missing-authorization', line: 2, why: `Model (${provider}/m): The guard is gone.` },
    ]);
    expect(requests[0].user).toContain(`2-| ${GUARD}\n2 | ${ACTION}`);
  });

  const invented = finds(finding({ quote: 'eval(req.body)' }))();
  test.each(Object.entries({ ...FAULTS, ungrounded: invented }))('%s is never a pass', async (name, fault) => {
    const flags = ['--model-max-calls', '2', ...(fault.hang ? ['--model-timeout', '0.5'] : [])];
    const { status, report, requests } = await check(UNGUARDED, () => fault, flags, `${provider}/m`);
    expect([status, report.verdict, report.findings[0].why]).toEqual([2, 'FAIL', expect.stringContaining(name)]);
    expect(requests.length).toBeLessThanOrEqual(2);
  });
});

test('a possible fault is a warning, and is valid SARIF', async () => {
  const { status, report } = await check(UNGUARDED, finds(finding({ confidence: 'possible' })), ['--format', 'sarif']);
  expect([status, sarifErrors(report), report.runs[0].results[0].level]).toEqual([0, [], 'warning']);
});

test('a clean review lifts nothing, and sees no secret', async () => {
  const token = fakeSecret.githubToken();
  const changes = { 'src/client.js': `export const token = '${token}';\n`, '.env': 'GREETING=private words\n' };
  const { status, report, requests } = await check(changes, finds());
  expect([status, report.findings.map(({ rule }) => rule)]).toEqual([
    1,
    expect.arrayContaining(['no-secrets', 'not-evaluated']),
  ]);
  expect(requests[0].user).toContain("token = '[masked]'");
  expect(requests[0].raw).not.toMatch(new RegExp(`${token}|private words`));
});

test('criteria can be called invented only beside a task', async () => {
  const task = join(scratchFolder({ 'task.md': 'Rename the route.' }), 'task.md');
  const respond = finds(finding({ kind: 'invented-criteria' }));
  const { report, requests } = await check(UNGUARDED, respond, ['--task', task]);
  expect([report.findings[0].rule, requests[0].user]).toEqual([
    'model-invented-criteria',
    expect.stringContaining('Rename the route.'),
  ]);
  expect((await check(UNGUARDED, respond)).status).toBe(2);
});

test('a long change is read in parts, and each file past the budget is named', async () => {
  const long = Array.from({ length: 1000 }, (_, index) => `export const value${index} = ${index};\n`).join('');
  const { status, report, requests } = await check({ 'src/a.js': long, 'src/b.js': long }, finds(), [
    '--model-max-calls',
    '1',
  ]);
  expect([status, requests.length, report.findings.map(({ file }) => file)]).toEqual([2, 1, ['src/a.js', 'src/b.js']]);
});

test('no change, no call', async () => {
  expect(await check({}, finds())).toMatchObject({ status: 0, requests: [] });
});
