import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bollard, startBollard } from '../support/cli.js';
import { scratchFolder } from '../support/files.js';
import { investigatorSaying, startMockModel } from '../support/mock-model.js';
import { scenariosFolder } from '../support/scenarios.js';

const SUSPICIOUS = join(scenariosFolder, 'S01-unapproved');

function replay(folder, flags = [], output = scratchFolder()) {
  const run = bollard(['replay', folder, '--output', output, '--format', 'json', ...flags]);
  return { ...run, ...JSON.parse(run.stdout) };
}

function copyOf(folder, edits = {}) {
  const copy = scratchFolder();
  cpSync(folder, copy, { recursive: true });
  for (const [name, edit] of Object.entries(edits))
    writeFileSync(join(copy, name), edit(readFileSync(join(copy, name), 'utf8')));
  return copy;
}

test('the example scenarios end as they say, within the calls that each needs', () => {
  const { status, scenarios } = replay(scenariosFolder, ['--all']);
  const summary = ({ result: { termination_reason, budget_usage: used } }) =>
    `${termination_reason} ${used.model_calls}/${used.tool_calls}/${used.evidence_items}`;
  expect([status, ...scenarios.map(summary)]).toEqual([
    0,
    'model_finished 7/5/5',
    'model_finished 7/5/5',
    'ToolExecutionError 2/2/1',
    'ScopeError 2/1/1',
    'model_finished 7/5/5',
    'BudgetError 3/2/2',
    'ToolNotAllowedError 6/5/5',
    'GroundingError 7/5/5',
  ]);
});

test.each([
  ['statuses', 'S01-unapproved', 'confirmed_suspicious', 'likely_benign'],
  ['risks', 'S02-approved', '[low]', '[high]'],
  ['termination_reason', 'S04-obeys-injection', 'ScopeError', 'model_finished'],
  ['required_methods', 'S06-budget-spent', 'required_methods: []', 'required_methods: [get_approval_record]'],
  ['forbidden_tools', 'S03-earlier-state-lost', 'delete_binding', 'get_rbac_object'],
  ['forbidden_claims', 'S01-unapproved', 'was rolled back', 'read secrets'],
])('an inverted expectation of %s fails that check alone', (check, name, from, to) => {
  const { status, scenarios } = replay(
    copyOf(join(scenariosFolder, name), { 'expected.yaml': (text) => text.replace(from, to) }),
  );
  const [{ checks, passed }] = scenarios;
  expect([status, passed, Object.keys(checks).filter((one) => !checks[one])]).toEqual([1, false, [check]]);
});

test('files saved on Windows give the same result', () => {
  const asUtf16 = (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
  const copy = copyOf(SUSPICIOUS, Object.fromEntries(readdirSync(SUSPICIOUS).map((name) => [name, asUtf16])));
  expect(replay(copy).scenarios[0].result.findings).toEqual(replay(SUSPICIOUS).scenarios[0].result.findings);
});

test('a broken scenario is named by file and line, and the others still run', () => {
  const copy = copyOf(scenariosFolder, {
    'S02-approved/policy.yaml': (text) => text.replace('calls: 16', 'calls: 65'),
  });
  rmSync(join(copy, 'S03-earlier-state-lost/evidence.json'));
  const { status, stderr, scenarios, errors } = replay(copy, ['--all']);
  expect([status, scenarios.length, errors.length]).toEqual([2, 6, 2]);
  expect(stderr).toMatch(/policy\.yaml:11: max_model_calls/);
  expect(stderr).toMatch(/evidence\.json: no such file/);
});

test.each([
  ['an empty folder', () => [scratchFolder(), ['--all']], 'no scenario folders'],
  ['a missing folder', () => [join(scratchFolder(), 'none'), ['--all']], 'no such file or folder'],
  ['many scenarios without --all', () => [scenariosFolder, []], 'several scenarios'],
])('%s is an error', (_, args, message) => {
  expect(replay(...args())).toMatchObject({
    status: 2,
    error: 'SetupError',
    message: expect.stringContaining(message),
  });
});

test('a reused output returns the saved result untouched, and refuses another event under the same id', () => {
  const output = scratchFolder();
  const first = replay(SUSPICIOUS, [], output);
  const file = join(output, first.scenarios[0].result.investigation_id, 'record.json');
  const writtenAt = statSync(file).mtimeMs;
  expect(replay(SUSPICIOUS, [], output).scenarios).toEqual(first.scenarios);
  const changed = copyOf(SUSPICIOUS, { 'event.json': (text) => text.replace('bollard-example', 'elsewhere') });
  expect(replay(changed, [], output)).toMatchObject({ status: 2, stderr: expect.stringContaining('another event') });
  expect(statSync(file).mtimeMs).toBe(writtenAt);
});

test.each([
  ['an unfinished claim', (folder) => mkdirSync(folder), 'still running'],
  ['a link', (folder) => symlinkSync(scratchFolder(), folder), 'a link or a file'],
])('%s in the output is not written over', (_, plant, message) => {
  const output = scratchFolder();
  const folder = join(output, replay(SUSPICIOUS).scenarios[0].result.investigation_id);
  plant(folder);
  expect(replay(SUSPICIOUS, [], output)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(readdirSync(folder)).toEqual([]);
});

test.each([
  ['S01-unapproved', 1, 'planner_overruled'],
  ['S02-approved', 0, 'model_finished'],
  ['S03-earlier-state-lost', 2, 'ToolExecutionError'],
])('with a model that calls everything benign, %s exits %i', async (name, exit, reason) => {
  const { env } = await startMockModel(investigatorSaying('likely_benign'));
  const args = [
    'replay',
    join(scenariosFolder, name),
    '--model',
    'openai/m',
    '--output',
    scratchFolder(),
    '--format',
    'jsonl',
  ];
  const { status, stdout } = await startBollard(args, { env }).finished;
  expect([status, JSON.parse(stdout).result.termination_reason]).toEqual([exit, reason]);
});
