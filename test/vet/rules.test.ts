import { expect, test } from 'vitest';
import { bollard } from '../support/cli.js';
import { scratchRepository } from '../support/files.js';

const ids = (args) => JSON.parse(bollard([...args, '--format', 'json']).stdout).map(({ id }) => id);

test('rules lists every job, or one', () => {
  expect(ids(['rules'])).toEqual(expect.arrayContaining(['code-sends-data', 'no-destructive-git', 'unsafe-skill']));
  expect(ids(['rules', 'rails'])).not.toContain('code-sends-data');
});

test('explain takes a rule, an auto-fail or a command', () => {
  expect(bollard(['explain', 'hardcoded-secret']).stdout).toContain('Fix: Revoke it');
  expect(ids(['explain', 'af2'])).toEqual(['hardcoded-secret']);
  const command = bollard(['explain', '--', 'git', 'push', '--force'], { cwd: scratchRepository() });
  expect(command).toMatchObject({ status: 1, stdout: expect.stringContaining('no-destructive-git') });
});

test('a mistyped rule gets a suggestion', () => {
  expect(bollard(['explain', 'hardcode-secrets'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('hardcoded-secret'),
  });
});
