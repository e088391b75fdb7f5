import { expect, test } from 'vitest';
import { bollard } from '../support/cli.js';
import { scratchRepository } from '../support/files.js';
import { fakeSecret } from '../support/secrets.js';

const explain = (args, files) => bollard(['explain', ...args], { cwd: scratchRepository(files) });

test('shows the effects of a package script, and the rule that decides', () => {
  const { status, stdout } = explain(['--', 'npm', 'run', 'ship'], {
    'package.json': '{"scripts":{"ship":"git push -f"}}',
  });
  expect(stdout).toMatch(/run +git push -f +package\.json:1/);
  expect(stdout).toContain('BLOCKED:safety-rail no-destructive-git');
  expect(status).toBe(1);
});

test('keeps an argument with spaces as one word', () => {
  const { status, stdout } = explain(['--format', 'json', '--', 'git', 'commit', '-m', 'a; git push -f']);
  expect(JSON.parse(stdout)).toMatchObject({ verdict: 'passes', effects: [{ kind: 'run' }], hits: [], policy: null });
  expect(status).toBe(0);
});

test("follows the project's policy", () => {
  const { stdout } = explain(['--', 'git push origin main'], {
    '.bollard/policy.yaml': 'protected_branches: [main]\n',
  });
  expect(stdout).toContain('no-publish');
});

test('exits 2 for a command that cannot be worked out', () => {
  expect(explain(['--', '$TOOL run']).status).toBe(2);
});

test('prints no secret and no escape code', () => {
  const token = fakeSecret.githubToken();
  const { stdout } = explain(['--', `echo '\x1b[2J' ${token} > a.txt`]);
  expect(stdout).toContain('no-secrets');
  expect(stdout).not.toContain(token.slice(8));
  expect(stdout).not.toContain('\x1b');
});
