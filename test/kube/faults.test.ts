import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { describeUrl } from '../../src/store/postgres.js';
import { bollard, cleanEnv, cliPath, jsonLines, projectRoot } from '../support/cli.js';
import { scratchFolder } from '../support/files.js';
import { openStore } from '../../src/store/store.js';

const INPUTS = [`${projectRoot}examples/kube/audit.jsonl`, '--snapshot', `${projectRoot}examples/kube/snapshot.json`];

/** Runs the CLI from bash, where `"$@"` in the script is the command. */
const inShell = (script, args, options = {}) =>
  spawnSync('bash', ['-c', script, 'bash', process.execPath, cliPath, ...args], {
    encoding: 'utf8',
    env: cleanEnv(),
    ...options,
  });

describe('a store that cannot be written', () => {
  // Root obeys permissions only once it has given up the capability to override them.
  const obeying = process.getuid() === 0 ? 'exec setpriv --bounding-set=-dac_override "$@"' : 'exec "$@"';
  const original = scratchFolder();
  let id;

  beforeAll(() => {
    const { stdout } = bollard(['investigate', ...INPUTS, '--store', original, '--format', 'jsonl']);
    id = jsonLines(stdout)[0].investigation_id;
  });

  function copy() {
    const folder = join(scratchFolder(), 'back up? 100%');
    cpSync(original, folder, { recursive: true });
    return folder;
  }

  function lock(folder) {
    for (const name of readdirSync(folder)) chmodSync(join(folder, name), 0o400);
    chmodSync(folder, 0o500);
    onTestFinished(() => chmodSync(folder, 0o700));
    return folder;
  }

  test.each([
    ['export', () => ['store', 'export']],
    ['show', () => ['show', id]],
    ['verify', () => ['verify']],
  ])('%s reads it', (_, args) => {
    const { stdout } = bollard([...args(), '--store', original]);
    expect(inShell(obeying, [...args(), '--store', lock(copy())])).toMatchObject({ status: 0, stdout });
  });

  test('what its owner has not yet moved out of the log is read too', async () => {
    const folder = copy();
    const store = await openStore(folder);
    onTestFinished(() => store.close());
    await store.db.insertInto('heartbeats').values({ cluster: 'just-heard', heard_at: 1 }).execute();
    expect(inShell(obeying, ['store', 'export', '--store', lock(folder)]).stdout).toContain('just-heard');
  });

  test('investigate says why it cannot use it', () => {
    expect(inShell(obeying, ['investigate', ...INPUTS, '--store', lock(copy())])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('the store cannot be written'),
    });
  });
});

test.each([
  ['investigate', ['investigate', ...INPUTS, '--store', 'new/store']],
  ['replay', ['replay', `${projectRoot}examples/scenarios`, '--all', '--output', 'new/records']],
  ['vet --html', ['vet', `${projectRoot}examples/skills`, '--html', 'new/report.html']],
])('%s on a full disk leaves no empty file or folder', (_, args) => {
  const cwd = scratchFolder();
  expect(inShell('ulimit -f 0; exec "$@"', args, { cwd }).status).toBe(2);
  expect(readdirSync(cwd)).toEqual([]);
});

test('a run that cannot start leaves no store in the home', () => {
  const env = { HOME: scratchFolder() };
  expect(bollard(['investigate', INPUTS[0], '--snapshot', 'absent.json'], { env }).status).toBe(2);
  expect(readdirSync(join(env.HOME, '.bollard', 'investigations'))).toEqual([]);
});

test.each([
  ['postgres://ana:hidden@db/bollard?sslmode=require', 'postgres://db/bollard'],
  ['postgres://db/bollard?password=a@hidden', 'postgres://…'],
  ['postgres://ana:hidden?1@db/bollard', 'postgres://…'],
])('a message shows no password of %s', (url, shown) => {
  expect(describeUrl(url)).toBe(shown);
});

describe('a kubeconfig in a pipe', () => {
  test('is read to its end, however slow its writer', () => {
    const script = `"$@" --kubeconfig <(echo 'contexts:'; sleep 3; echo '- {name: prod, context: {cluster: a}}')`;
    expect(inShell(script, ['snapshot', '--context', 'test']).stderr).toContain('one of: prod');
  });

  test('that nobody writes to is refused', () => {
    const pipe = join(scratchFolder(), 'pipe');
    execFileSync('mkfifo', [pipe]);
    expect(bollard(['snapshot', '--kubeconfig', pipe])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('it is empty'),
    });
  });
});
