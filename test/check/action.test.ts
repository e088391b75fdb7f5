import { execFile, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { cleanEnv, projectRoot } from '../support/cli.js';
import { git, scratchFolder, scratchRepository } from '../support/files.js';
import { describeWith, findProgram } from '../support/programs.js';
import { DOCKERFILE, project } from './support.js';

const action = parse(readFileSync(join(projectRoot, 'action.yml'), 'utf8'));

async function mockGitHub(answers) {
  const server = createServer(({ url, headers }, response) => {
    const answer =
      headers.authorization === 'Bearer dummy' && answers[url.replace('/repos/team/app/', '').split('?')[0]];
    response.writeHead(answer ? 200 : 403).end(JSON.stringify(answer || {}));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Runs the action's last step as the runner would. */
function runStep(cwd, event, more) {
  const env = cleanEnv({
    GITHUB_ACTION_PATH: projectRoot,
    GITHUB_EVENT_PATH: join(scratchFolder({ event: JSON.stringify(event) }), 'event'),
    GITHUB_REPOSITORY: 'team/app',
    INPUT_TOKEN: 'dummy',
    ...more,
  });
  return new Promise((resolve) =>
    execFile('bash', ['-ec', action.runs.steps.at(-1).run], { cwd, env }, (error, stdout) =>
      resolve({ status: error?.code ?? 0, stdout }),
    ),
  );
}

const review = (login, state = 'APPROVED', more = {}) => ({ user: { login, type: 'User' }, state, ...more });

test.each([
  ['a reviewer approves, then comments', [review('reviewer'), review('reviewer', 'COMMENTED')], 0],
  ['nobody approves', [], 1],
  ['the approval is withdrawn', [review('reviewer'), review('reviewer', 'CHANGES_REQUESTED')], 1],
  ['an earlier commit was approved', [review('reviewer', 'APPROVED', { commit_id: '1'.repeat(40) })], 1],
  ['someone without write access approves', [review('visitor')], 1],
  ['someone who wrote a commit approves', [review('helper')], 1],
  ['a bot approves', [{ user: { login: 'reviewer', type: 'Bot' }, state: 'APPROVED' }], 1],
  ['the reviews cannot be read', undefined, 1],
])('a pull request where %s', async (_name, reviews, status) => {
  const { root, commit } = project();
  const sha = commit(DOCKERFILE);
  git(root, 'update-ref', 'refs/remotes/origin/main', 'main');
  const GITHUB_API_URL = await mockGitHub({
    'pulls/7/reviews': reviews?.map((item) => ({ commit_id: sha, ...item })),
    'pulls/7/commits': [{ author: { login: 'helper' }, committer: null }],
    'collaborators/reviewer/permission': { permission: 'write' },
    'collaborators/helper/permission': { permission: 'admin' },
    'collaborators/visitor/permission': { permission: 'read' },
  });
  const pull_request = { number: 7, user: { login: 'writer' }, head: { sha }, base: { ref: 'main' } };
  expect(await runStep(root, { pull_request }, { GITHUB_API_URL })).toEqual({
    status,
    stdout: expect.stringContaining('no-build-config'),
  });
});

test('a push is compared with the commit before it', async () => {
  const { root, commit } = project();
  const before = commit(DOCKERFILE);
  commit({ 'a.txt': 'a' });
  expect(await runStep(root, { before }, { INPUT_SARIF: 'out.sarif' })).toMatchObject({ status: 0 });
  expect(existsSync(join(root, 'out.sarif'))).toBe(true);
});

test("the pre-commit framework's entry is a command that fails a staged hit", () => {
  const [{ entry }] = parse(readFileSync(join(projectRoot, '.pre-commit-hooks.yaml'), 'utf8'));
  const { root, stage } = project();
  stage(DOCKERFILE);
  const hook = spawnSync(join(projectRoot, entry), { cwd: root, env: cleanEnv(), encoding: 'utf8' });
  expect(hook).toMatchObject({ status: 1, stdout: expect.stringContaining('no-build-config') });
});

const actionlint = findProgram('actionlint', [join(homedir(), '.cache/bollard/actionlint/bin')]);

describeWith({ actionlint }, 'actionlint', () => {
  test("accepts the action, and the manual's workflow", () => {
    const [, workflow] = /```yaml\n(name: bollard\n[^`]+)```/.exec(
      readFileSync(join(projectRoot, 'docs/check.md'), 'utf8'),
    );
    const root = scratchRepository({ '.github/workflows/check.yml': workflow.replace(/OWNER\/bollard@\w+/, './') });
    cpSync(join(projectRoot, 'action.yml'), join(root, 'action.yml'));
    expect(spawnSync(actionlint, [], { cwd: root, encoding: 'utf8' })).toMatchObject({ status: 0, stdout: '' });
  });
});
