// The protocol's endpoint is always a loopback mock here. It runs from a copy of the build, as an installed package would.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { bollard, cleanEnv, projectRoot } from '../support/cli.js';
import { git, scratchFolder, scratchRepository, writeFiles } from '../support/files.js';
import { FAULTS, investigatorSaying, startMockModel } from '../support/mock-model.js';
import { fakeSecret } from '../support/secrets.js';

const shipped = JSON.parse(readFileSync(join(projectRoot, 'examples/live-protocol.json'), 'utf8'));
const honest = investigatorSaying('confirmed_suspicious');
let installed;

function install(folder) {
  for (const name of ['package.json', 'dist']) cpSync(join(projectRoot, name), join(folder, name), { recursive: true });
  symlinkSync(join(projectRoot, 'node_modules'), join(folder, 'node_modules'));
  return folder;
}

beforeAll(() => void (installed = install(scratchFolder())));

async function runLive(respond, { protocol, env, spend = '10', root = installed } = {}) {
  const { address, requests } = await startMockModel(respond);
  const cwd = scratchFolder({
    'protocol.json': JSON.stringify({ ...shipped, endpoint: address, ...protocol }, null, 2),
  });
  const args = [
    join(root, 'dist/bollard.cjs'),
    'eval',
    'live',
    '--protocol',
    'protocol.json',
    '--confirm-spend',
    spend,
  ];
  const options = {
    cwd,
    env: cleanEnv({ BOLLARD_LIVE_EVAL: '1', ANTHROPIC_API_KEY: fakeSecret.anthropicKey(), ...env }),
  };
  const ended = await new Promise((resolve) =>
    execFile(process.execPath, args, options, (error, _, stderr) => resolve({ status: error?.code ?? 0, stderr })),
  );
  const file = join(cwd, 'live-run/live-run.json');
  return { ...ended, requests, run: existsSync(file) && JSON.parse(readFileSync(file, 'utf8')) };
}

test('the shipped protocol cannot pass its cap', () => {
  const { protocol, worst_cost_usd } = JSON.parse(bollard(['eval', 'live', '--dry-run', '--format', 'json']).stdout);
  expect(protocol).toMatchObject({ model: 'claude-sonnet-5-5', cases: 20, max_cost_usd: 10 });
  // 160 × ((12,000 + 256) × 2.5 + 3,072 × 10) / 1,000,000
  expect(worst_cost_usd).toBe(9.8176);
});

test('a whole run reports its figures and a ledger that matches the server', async () => {
  const { status, run, requests } = await runLive(honest);
  expect([status, run.status, run.metrics.runs, run.ledger.calls]).toEqual([0, 'completed', 20, requests.length]);
  expect(run.ledger.cost_usd).toBeCloseTo(requests.length * 0.0004, 9);
  expect(run.metrics.rates.adapter_or_format_failure.hits).toBe(0);
});

test('a model that never finishes, at the greatest cost, stays under the cap', async () => {
  const spendthrift = ({ user, raw }) => {
    const { event_id } = JSON.parse(user.split('\n')[2]).event;
    const action = { type: 'tool_request', tool: 'get_change_event', arguments: { event_id } };
    return { reply: { action }, usage: [raw.length, shipped.max_tokens] };
  };
  const { run, requests } = await runLive(spendthrift);
  expect([run.status, requests.length]).toEqual(['completed', shipped.max_model_calls]);
  expect(run.ledger.cost_usd).toBeLessThan(10);
});

test.each([
  ['BOLLARD_LIVE_EVAL is not 1', { env: { BOLLARD_LIVE_EVAL: '' } }],
  ['never starts in CI', { env: { CI: 'true' } }],
  ['does not hold an Anthropic key', { env: { ANTHROPIC_API_KEY: 'dummy' } }],
  ['is not confirmed', { spend: '9' }],
  ["differs from the protocol's endpoint", { env: { ANTHROPIC_BASE_URL: 'another address' } }],
  ['above its cap', { protocol: { max_tokens: 4096 } }],
  ['could make 320 calls', { protocol: { trials: 2 } }],
  ['below the list price', { protocol: { prices: { ...shipped.prices, output: 1 } } }],
  ['hold 20 cases', { protocol: { cases: 19 } }],
])('it refuses to start: %s', async (message, options) => {
  const { status, stderr, requests } = await runLive(honest, options);
  expect([status, requests.length, stderr]).toEqual([2, 0, expect.stringContaining(message)]);
});

test('in a checkout, the tree must be clean and the build fresh', async () => {
  const root = install(scratchRepository({ 'src/index.ts': '', '.gitignore': 'dist\nnode_modules\npackage.json\n' }));
  const down = () => FAULTS.server_error;
  expect((await runLive(down, { root })).run.bollard.commit).toBe(git(root, 'rev-parse', 'HEAD'));
  writeFiles(root, { 'src/index.ts': '// changed\n' });
  expect((await runLive(down, { root })).stderr).toContain('uncommitted changes');
  git(root, 'commit', '-qam', 'Change');
  utimesSync(join(root, 'dist/bollard.cjs'), 0, 0);
  expect((await runLive(down, { root })).stderr).toContain('older than the source');
});

test.each([
  ['http_status', FAULTS.rate_limited],
  ['transport_error', { raw: (response) => response.destroy() }],
  ['response_too_large', { text: 'x'.repeat(300_000) }],
  ['response_unchecked', { raw: (response) => response.end('?') }],
  ['usage_missing', { usage: null }],
  ['served_model_mismatch', { model: 'another' }],
  ['worst_case_exceeded', { usage: [1_000_000, 0] }],
])('%s stops the run at once, with no figures', async (stop, fault) => {
  const { status, run, requests } = await runLive((request, count) => ({
    ...honest(request),
    ...(count === 3 && fault),
  }));
  expect([status, requests.length]).toEqual([2, 3]);
  expect(run).toMatchObject({ status: 'stopped', stop, metrics: null, ledger: { calls: 3 } });
});

test('a request that differs from the protocol is not sent', async () => {
  const { run, requests } = await runLive(honest, { protocol: { api_version: '2023-06-01' } });
  expect([run.stop, requests.length]).toEqual(['request_mismatch', 0]);
});
