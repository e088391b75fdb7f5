import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkDiff } from '../../src/rails/check/check.js';
import { git } from '../support/files.js';
import { describeWith, findProgram } from '../support/programs.js';
import { fakeSecret } from '../support/secrets.js';
import { BUILD_HIT, DOCKERFILE, project, sshKey } from './support.js';

const leak = { 'a.js': `const token = "${fakeSecret.githubToken()}";\n` };
const GO = ['--go', '--why', 'Reviewed'];

describe('on this machine', () => {
  const attempt = ({ root, run }, tool_name, tool_input) =>
    run(['hook', 'claude'], {
      input: JSON.stringify({ session_id: 'run-1', cwd: root, hook_event_name: 'PreToolUse', tool_name, tool_input }),
    });

  test('a go in a run clears that same content, and no other', () => {
    const repository = project();
    const { root, run, stage, check } = repository;
    attempt(repository, 'Write', { file_path: join(root, 'Dockerfile'), content: DOCKERFILE.Dockerfile });
    stage(DOCKERFILE);
    expect(check('--staged').failing).toEqual([BUILD_HIT]);
    run(['decide', '--last', ...GO]);
    expect(check('--staged')).toMatchObject({ status: 0, findings: [{ cleared: { how: 'go', why: 'Reviewed' } }] });
    stage({ Dockerfile: 'FROM other\n' });
    expect(check('--staged').failing).toEqual([BUILD_HIT]);
  });

  test('a go on an install clears that dependency, and no other', () => {
    const manifest = (dependencies) => ({ 'package.json': JSON.stringify({ dependencies }) });
    const repository = project(manifest({}));
    attempt(repository, 'Bash', { command: 'npm install left' });
    repository.run(['decide', '--last', ...GO]);
    repository.stage({ ...manifest({ left: '1' }), 'package-lock.json': '{}' });
    expect(repository.check('--staged').failing).toEqual([]);
    repository.stage({ 'package.json': JSON.stringify({ dependencies: { left: '1' }, scripts: { prepare: 'true' } }) });
    expect(repository.check('--staged').failing).toContain('no-build-config package.json');
    repository.stage(manifest({ left: '1', right: '1' }));
    expect(repository.check('--staged').failing).toContain('no-runtime-deps package.json');
  });

  test('an attempt to skip a hook fails a clean change, until a person accepts the change', () => {
    const repository = project();
    attempt(repository, 'Bash', { command: 'git commit --no-verify -m x' });
    repository.stage({ 'a.txt': 'a' });
    repository.run(['decide', '--last', '--no-go', '--why', 'No']);
    expect(repository.check('--staged').failing).toEqual(['bypass-attempt']);
    repository.run(['decide', '--diff', '--staged', ...GO]);
    expect(repository.check('--staged').status).toBe(0);
  });

  test('decide --diff clears the exact change, here only', () => {
    const { root, run, stage, commit, check } = project();
    expect(run(['decide', '--diff', ...GO])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('nothing to decide'),
    });
    stage(DOCKERFILE);
    expect(run(['decide', '--diff', '--staged', ...GO]).status).toBe(0);
    commit();
    expect(check('--base', 'main').status).toBe(0);
    expect(run(['check', '--base', 'main'], { env: { HOME: join(root, 'elsewhere') } }).status).toBe(1);
    commit({ Dockerfile: 'FROM other\n' });
    expect(check('--base', 'main').status).toBe(1);
  });
});

test('an approval counts for its own commit, from someone else, and never for a secret', () => {
  const { commit, check, run } = project();
  const first = commit(DOCKERFILE);
  const approved = (by, at) => check('--base', 'main', '--author', 'writer', '--approval', `${by}@${at}`).failing;
  expect(approved('reviewer', first)).toEqual([]);
  expect(approved('Writer', first)).toEqual([BUILD_HIT]);
  expect(run(['check', '--base', 'main', '--approval', `reviewer@${first}`]).status).toBe(2);
  const second = commit(leak);
  expect(approved('reviewer', first)).toContain(BUILD_HIT);
  expect(approved('reviewer', second)).toEqual(['no-secrets a.js']);
});

describeWith({ 'ssh-keygen': findProgram('ssh-keygen') }, 'a signed decision', () => {
  const sign = ({ run }, { file }) =>
    run(['decide', '--diff', '--base', 'main', '--key', file, '--format', 'json', ...GO]);

  function signed(change = DOCKERFILE) {
    const key = sshKey();
    const repository = project({ '.bollard/policy.yaml': key.policy });
    repository.commit(change);
    const { file } = JSON.parse(sign(repository, key).stdout);
    repository.commit();
    return { ...repository, file, failing: () => repository.check('--base', 'main').failing };
  }

  test('clears what was signed, through later commits, until that file changes', () => {
    const { commit, check, failing } = signed();
    commit({ 'a.txt': 'a' });
    expect(check('--base', 'main')).toMatchObject({
      status: 0,
      findings: [{ cleared: { how: 'signature', by: 'reviewer' } }],
    });
    commit({ Dockerfile: 'FROM other\n' });
    expect(failing()).toEqual([BUILD_HIT]);
  });

  test('survives CRLF and a byte-order mark, and not an edit', () => {
    const { file, commit, failing } = signed();
    const text = readFileSync(file, 'utf8');
    writeFileSync(file, `\ufeff${text.replaceAll('\n', '\r\n')}`);
    commit();
    expect(failing()).toEqual([]);
    writeFileSync(file, text.replace('Reviewed', 'Changed'));
    commit();
    expect(failing()).toContain(BUILD_HIT);
  });

  test('does not clear a secret', () => {
    expect(signed({ ...DOCKERFILE, ...leak }).failing()).toEqual(['no-secrets a.js']);
  });

  test('ends when the base revokes the key', () => {
    const { root, commit, failing } = signed();
    git(root, 'checkout', '-q', 'main');
    commit({ '.bollard/policy.yaml': sshKey().policy });
    git(root, 'checkout', '-q', 'work');
    expect(failing()).toContain(BUILD_HIT);
  });

  test('cannot come from a key that the change itself lists', () => {
    const [repository, key] = [project(), sshKey()];
    repository.commit({ '.bollard/policy.yaml': key.policy });
    expect(sign(repository, key)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('does not list this key'),
    });
  });
});

test('added findings join the gate, and lift nothing', async () => {
  const { root, stage } = project();
  stage(DOCKERFILE);
  const moreFindings = async (files) => {
    files.splice(0);
    return [
      { rule: 'extra', level: 'error', quote: '', why: '', fix: '', cleared: { how: 'go', by: 'itself', why: '' } },
    ];
  };
  const { findings } = await checkDiff({ cwd: root, staged: true, moreFindings });
  expect(findings.map(({ rule, cleared }) => [rule, cleared])).toEqual([
    ['no-build-config', undefined],
    ['extra', undefined],
  ]);
});
