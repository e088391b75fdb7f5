import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { projectRoot, startBollard } from '../support/cli.js';
import { scratchFolder } from '../support/files.js';
import { fakeSecret } from '../support/secrets.js';
import { shell, workplace, write } from './workplace.js';

describe('a fault refuses the action', () => {
  const denials = {
    claude: '"permissionDecision":"deny"',
    codex: '"permissionDecision":"deny"',
    gemini: '"decision":"deny"',
    copilot: '"permissionDecision":"deny"',
    cursor: '"permission":"deny"',
    opencode: '"decision":"deny"',
  };

  test.each(Object.entries(denials))('a payload that %s did not finish, or that is empty', (client, denial) => {
    const { cli } = workplace();
    for (const input of ['{"tool_name":"Ba', '', '{}']) {
      const { status, stdout, stderr } = cli(['hook', client], { input });
      expect([status, stdout, stderr]).toEqual([
        2,
        expect.stringContaining(denial),
        expect.stringContaining('BLOCKED'),
      ]);
    }
  });

  test.each([
    ['a command that is not text', { tool_name: 'Bash', tool_input: { command: 7 } }, 'no text in "command"'],
    ['a write with no path', { tool_name: 'Write', tool_input: { content: '' } }, 'no text in "file_path"'],
    ['a payload past the limit', write('big.txt', 'x'.repeat(17 * 2 ** 20)), 'larger than the limit'],
  ])('%s', (_, call, cause) => {
    expect(workplace().hook(call)).toMatchObject({ decision: 'deny', said: expect.stringContaining(cause) });
  });

  test('a broken policy, by its line, and the run records it', () => {
    const { hook, run } = workplace({ policy: 'version: 1\nprofile: nightly\n' });
    expect(hook(shell('ls'))).toMatchObject({ decision: 'deny', said: expect.stringContaining('policy.yaml:2') });
    expect(run().entries.at(-1).type).toBe('fault');
  });

  test('a home folder that cannot be written', () => {
    const BOLLARD_HOME = join(scratchFolder({ file: '' }), 'file', 'home');
    expect(workplace({ env: { BOLLARD_HOME } }).hook(shell('ls')).decision).toBe('deny');
  });

  test('an unknown client', () => {
    expect(workplace().cli(['hook', 'clod'], { input: '{}' })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('usage'),
    });
  });
});

test('new fields and values in a payload are no fault', () => {
  expect(workplace().hook({ ...shell('ls'), permission_mode: 'new-mode', extra: [{}] }).decision).toBe('pass');
});

test.each([
  ['with a byte-order mark', (text) => `\ufeff${text}\r\n`],
  ['in UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
])('a payload %s is read', (_, encode) => {
  const { hook, payload } = workplace();
  expect(hook({}, { input: encode(payload(write('Dockerfile'))) }).said).toContain('no-build-config');
});

describe('it always answers', () => {
  test('when the client leaves stdin open', async () => {
    const { options, payload } = workplace();
    const whole = startBollard(['hook', 'claude'], options());
    const silent = startBollard(['hook', 'claude'], options());
    whole.child.stdin.write(payload(write('Dockerfile')));
    expect((await whole.finished).stdout).toContain('no-build-config');
    expect((await silent.finished).stdout).toContain('did not arrive in time');
  });

  function judgeWith(work) {
    const contents = `import { withDeadline } from './src/rails/hook/deadline.ts';
      withDeadline(Date.now() + 300, ${work}).catch((error) => { console.log(error.message); process.exit(); });`;
    const { outputFiles } = buildSync({
      stdin: { contents, resolveDir: projectRoot },
      bundle: true,
      platform: 'node',
      write: false,
    });
    return spawnSync(process.execPath, { input: outputFiles[0].text, encoding: 'utf8', timeout: 60_000 });
  }

  test.each(['() => { for (;;); }', 'async () => { await null; for (;;); }', '() => new Promise(() => {})'])(
    'when judging is %s',
    (work) => {
      expect(judgeWith(work).stdout).toBe('judging it took too long\n');
    },
  );

  test('when judging stalls after it has waited for I/O', () => {
    const { stdout, stderr } = judgeWith('async () => { await new Promise(setImmediate); for (;;); }');
    expect(stdout + stderr).toContain('judging it took too long');
  });
});

test('parallel hooks lose no entry, and spend one go once', async () => {
  const { hook, decide, options, payload, run } = workplace({ policy: 'profile: overnight' });
  hook(write('Dockerfile'));
  decide('--go');
  const calls = Array.from({ length: 12 }, (_, index) => (index % 2 ? write('Dockerfile') : shell(`echo ${index}`)));
  await Promise.all(calls.map((call) => startBollard(['hook', 'claude'], options({ input: payload(call) })).finished));
  const { counts, entries, problems } = run();
  expect([counts.calls, problems]).toEqual([13, []]);
  expect(entries.filter(({ outcome }) => outcome === 'let-through')).toHaveLength(1);
});

test('no secret reaches the answer, the ledger or the summary', () => {
  const { hook, cli, decide, home } = workplace({ policy: 'profile: overnight' });
  const token = fakeSecret.githubToken();
  const outputs = [
    hook(write('src/a.ts', `export const token = '${token}';\n`)),
    hook(shell(`echo ${'x'.repeat(175)} ${token}`)),
    hook({ tool_name: 'mcp__notes__add_note', tool_input: { text: `a\n${token}` } }),
    cli(['request', '--why', `I need ${token}`]),
    decide('--no-go', '--all', '--why', `Revoke ${token}`),
    cli(['runs', 'show', '--last', '--calls']),
  ].map(({ stdout, stderr }) => stdout + stderr);
  const stored = readdirSync(home, { recursive: true })
    .map((name) => join(home, name))
    .filter((file) => statSync(file).isFile())
    .map((file) => readFileSync(file, 'utf8'));
  expect(outputs[0]).toContain('no-secrets');
  expect([...outputs, ...stored].join()).not.toContain(token.slice(0, 16));
});
