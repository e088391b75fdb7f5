// A full disk, a home that cannot be written, a closed pipe and Ctrl-C: nothing is left half written, and each says why.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { shell, workplace } from '../rails/workplace.js';
import { bollard, cleanEnv, cliPath, projectRoot, startBollard } from '../support/cli.js';
import { git, scratchFolder, writeFiles } from '../support/files.js';
import { until } from '../support/service.js';

const SKILLS = `${projectRoot}examples/skills`;
const LOG = `${projectRoot}examples/kube/audit.jsonl`;
const SCENARIOS = [`${projectRoot}examples/scenarios`, '--all'];
const SNAPSHOT = ['--snapshot', `${projectRoot}examples/kube/snapshot.json`];
const EARLIER = { 'report.html': 'earlier', 'out.json': 'earlier', '.claude/settings.json': '{ "model": "a" }\n' };
const NO_ROOM = 'the file would pass the size limit';

const store = scratchFolder();
const storeExport = join(scratchFolder(), 'export.jsonl');
const apiServer = createServer((_, response) => {
  response.setHeader('content-type', 'application/json');
  response.end(JSON.stringify({ items: [{ metadata: { name: 'a' } }] }));
});
let kubeconfig;

beforeAll(async () => {
  expect(bollard(['investigate', LOG, ...SNAPSHOT, '--store', store]).status).toBe(1);
  expect(bollard(['store', 'export', storeExport, '--store', store]).status).toBe(0);
  await once(apiServer.listen(0, '127.0.0.1'), 'listening');
  const cluster = { server: `http://127.0.0.1:${apiServer.address().port}`, 'insecure-skip-tls-verify': true };
  const config = {
    'current-context': 'a',
    clusters: [{ name: 'a', cluster }],
    contexts: [{ name: 'a', context: { cluster: 'a' } }],
  };
  kubeconfig = ['--kubeconfig', join(scratchFolder({ config: JSON.stringify(config) }), 'config')];
});
afterAll(() => apiServer.close());

function filesIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(path, 'latin1')]));
}

/** Runs the CLI where no file may grow past this many KiB. */
async function withRoom(kibibytes, args, { env, input, cwd }) {
  const script = `ulimit -f ${kibibytes}; exec "$@"`;
  const child = spawn('bash', ['-c', script, 'bash', process.execPath, cliPath, ...args], { cwd, env: cleanEnv(env) });
  child.stdin.end(input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { stdout, stderr, status };
}

const refusal = (cause) => ({ status: 2, stderr: expect.stringContaining(cause) });

describe('a full disk', () => {
  test.each([
    ['vet --out', 0, () => ['vet', SKILLS, '--out', 'out']],
    ['vet --html', 1, () => ['vet', SKILLS, '--html', 'report.html']],
    ['vet --update-lock', 0, () => ['vet', SKILLS, '--update-lock']],
    ['init', 0, () => ['init', '--client', 'claude']],
    ['store export', 40, () => ['store', 'export', 'out.json', '--store', store]],
    ['replay', 0, () => ['replay', ...SCENARIOS, '--output', 'out']],
    ['snapshot', 0, () => ['snapshot', ...kubeconfig, '--out', 'out.json']],
  ])('%s leaves every file as it was', async (_, room, args) => {
    const { project, options } = workplace({ files: EARLIER });
    const before = filesIn(project);
    expect(await withRoom(room, args(), options())).toMatchObject(refusal(NO_ROOM));
    expect(filesIn(project)).toEqual(before);
  });

  test('check leaves no copy of the work', async () => {
    const { project, options } = workplace();
    writeFiles(project, { 'new.txt': 'Not committed.' });
    const TMPDIR = scratchFolder();
    expect(await withRoom(0, ['check'], { ...options(), env: { TMPDIR } })).toMatchObject(refusal(NO_ROOM));
    expect(readdirSync(TMPDIR)).toEqual([]);
  });

  test.each([
    ['store import', () => ['store', 'import', storeExport]],
    ['serve', () => ['serve', '--port', '0', ...SNAPSHOT]],
  ])('%s leaves a store that is empty and can be filled', async (_, args) => {
    const location = ['--store', scratchFolder()];
    expect(await withRoom(100, [...args(), ...location], {})).toMatchObject(refusal('the disk refused'));
    expect(bollard(['store', 'import', storeExport, ...location]).status).toBe(0);
  });

  test('results that do not fit on stdout are not a pass', () => {
    const full = openSync('/dev/full', 'w');
    const finished = bollard(['eval', '--split', 'dev'], { stdio: ['ignore', full, 'pipe'] });
    closeSync(full);
    expect(finished).toMatchObject(refusal('stdout: the disk is full'));
  });

  test('init takes back the files that it had written before the one that does not fit', async () => {
    const { project, options } = workplace({
      files: { '.claude/settings.json': JSON.stringify({ a: 'a'.repeat(20_000) }) },
    });
    const before = filesIn(project);
    expect(await withRoom(16, ['init', '--client', 'claude'], options())).toMatchObject(refusal(NO_ROOM));
    expect(filesIn(project)).toEqual(before);
  });

  test('the hook refuses, decide records nothing, and the ledger stays whole', async () => {
    const { hook, cli, decide, options, payload, ledger } = workplace();
    hook(shell('git push --force'));
    const before = filesIn(dirname(ledger));
    const answer = await withRoom(0, ['hook', 'claude'], options({ input: payload(shell('git branch a')) }));
    expect(answer.stdout).toMatch(/"deny".*hook-fault.*size limit/);
    expect(await withRoom(0, ['decide', '--last', '--go', '--why', 'It is fine'], options())).toMatchObject(
      refusal(NO_ROOM),
    );
    expect(filesIn(dirname(ledger))).toEqual(before);
    expect([cli(['verify']).status, decide('--go').status]).toEqual([0, 0]);
  });
});

describe('a home that cannot be written', () => {
  // Permissions would not stop root.
  const env = { HOME: join(scratchFolder({ file: '' }), 'file') };

  test('vet and investigate do without it', () => {
    expect(bollard(['vet', `${SKILLS}/changelog-draft`], { env }).status).toBe(0);
    expect(bollard(['investigate', LOG, ...SNAPSHOT], { env })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('oncall'),
    });
  });

  test('init changes nothing in the project', () => {
    const { project, cli } = workplace({ files: EARLIER, env });
    const before = filesIn(project);
    expect(cli(['init', '--client', 'claude'])).toMatchObject(refusal(env.HOME));
    expect(filesIn(project)).toEqual(before);
  });
});

describe('a closed pipe', () => {
  test.each([
    ['vet', () => ['vet', SKILLS]],
    ['investigate', () => ['investigate', LOG, ...SNAPSHOT]],
    ['store export', () => ['store', 'export', '--store', store]],
    ['store import', () => ['store', 'import', storeExport, '--store', scratchFolder()]],
    ['snapshot', () => ['snapshot', ...kubeconfig]],
    ['check', () => ['check']],
    ['eval', () => ['eval', 'cases', '--split', 'dev']],
    ['replay', () => ['replay', ...SCENARIOS, '--output', scratchFolder()]],
  ])('%s says so, and does not pass', async (_, args) => {
    const { child, finished } = startBollard(args(), { cwd: workplace().project });
    child.stdout.destroy();
    expect(await finished).toMatchObject(refusal('the output was closed'));
  });

  test('request and decide say so, and what they recorded is whole', async () => {
    const { hook, options, run } = workplace();
    hook(shell('git push --force'));
    for (const args of [['request'], ['decide', '--last', '--go']]) {
      const { child, finished } = startBollard([...args, '--why', 'It is needed'], options());
      child.stdout.destroy();
      expect(await finished).toMatchObject(refusal('the output was closed'));
    }
    expect(run()).toMatchObject({ status: 'clear', problems: [] });
  });

  test('a hook that cannot give its refusal exits with the code that blocks', async () => {
    const { options, payload } = workplace();
    const { child, finished } = startBollard(
      ['hook', 'claude'],
      options({ input: payload(shell('git push --force')) }),
    );
    child.stdout.destroy();
    expect((await finished).status).toBe(2);
  });
});

describe('Ctrl-C', () => {
  const interrupted = { status: 130, stderr: expect.stringContaining('Interrupted') };

  test('vet writes no report and no lock file for part of the skills', async () => {
    const skill = (at) => [`s${at}/SKILL.md`, `---\nname: s${at}\ndescription: Takes notes.\n---\nTake notes.\n`];
    const cwd = scratchFolder(Object.fromEntries(Array.from({ length: 1500 }, (_, at) => skill(at))));
    const before = filesIn(cwd);
    const { child, finished } = startBollard(['vet', '.', '--format', 'jsonl', '--html', 'a.html', '--update-lock'], {
      cwd,
    });
    child.stdout.once('data', () => child.kill('SIGINT'));
    expect(await finished).toMatchObject(interrupted);
    expect(filesIn(cwd)).toEqual(before);
  });

  test('check gives no verdict, and leaves no copy of the work', async () => {
    const { project, options } = workplace();
    const TMPDIR = scratchFolder();
    // Git is held up in a filter, so that the signal comes while the copy is being made.
    writeFiles(project, { '.gitattributes': 'new.txt filter=slow\n', 'new.txt': 'Not committed.' });
    const started = join(scratchFolder(), 'started');
    git(project, 'config', 'filter.slow.clean', `touch '${started}'; sleep 600`);
    const { child, finished } = startBollard(['check'], { ...options(), env: { TMPDIR }, detached: true });
    await until('git to start', () => existsSync(started));
    process.kill(-child.pid, 'SIGINT');
    expect(await finished).toMatchObject({ ...interrupted, stdout: '' });
    expect(readdirSync(TMPDIR)).toEqual([]);
  });

  test('eval stops, though its cases never wait for anything', async () => {
    const planner = `export { default } from '${projectRoot}examples/planner.mjs';\nconsole.error('loaded');\n`;
    const cwd = scratchFolder({ 'planner.mjs': planner });
    const { child, finished } = startBollard(['eval', '--planner', './planner.mjs', '--trials', '100'], { cwd });
    child.stderr.once('data', () => child.kill('SIGINT'));
    expect(await finished).toMatchObject({ ...interrupted, stdout: '' });
  });

  test('store import keeps none of an export that was still arriving', async () => {
    const location = ['--store', scratchFolder()];
    const { child, finished } = startBollard(['store', 'import', '-', ...location]);
    const rows = readFileSync(storeExport, 'utf8').trimEnd().split('\n').slice(0, -1).join('\n');
    child.stdin.write(rows + '\n'.repeat(500_000), () => child.kill('SIGINT'));
    expect(await finished).toMatchObject(interrupted);
    expect(bollard(['store', 'import', storeExport, ...location]).status).toBe(0);
  });

  test('snapshot keeps the earlier file', async () => {
    const cwd = scratchFolder(EARLIER);
    const before = filesIn(cwd);
    const { child, finished } = startBollard(['snapshot', ...kubeconfig, '--out', 'out.json'], { cwd });
    apiServer.prependOnceListener('request', () => child.kill('SIGINT'));
    expect(await finished).toMatchObject(interrupted);
    expect(filesIn(cwd)).toEqual(before);
  });

  test('investigate leaves a store that verifies, and that the next run completes', async () => {
    const location = ['--store', scratchFolder()];
    const { child, finished } = startBollard(['investigate', '-', ...SNAPSHOT, ...location]);
    // More than a pipe holds, so the write ends only once the command is reading.
    child.stdin.write(readFileSync(LOG, 'utf8').repeat(200), () => child.kill('SIGINT'));
    expect(await finished).toMatchObject(interrupted);
    expect(bollard(['investigate', LOG, ...SNAPSHOT, ...location]).status).toBe(1);
    expect(bollard(['verify', ...location])).toMatchObject({
      status: 0,
      stdout: bollard(['verify', '--store', store]).stdout,
    });
  });
});
