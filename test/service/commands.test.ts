import { appendFileSync, existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import Database from 'libsql';
import { describe, expect, onTestFinished, test } from 'vitest';
import { gkeEntry } from '../support/audit-events.js';
import { bollard, cleanEnv, cliPath, jsonLines, startBollard } from '../support/cli.js';
import { scratchFolder } from '../support/files.js';
import { freePort, until } from '../support/service.js';
import { asLog, binding, LoggedCluster, randomHistory } from '../support/workload.js';

const cluster = new LoggedCluster();
const snapshot = cluster.snapshot();
const viewer = cluster.put(binding('viewer', 'ClusterRole/view', ['User:bo']));
const admin = cluster.put(binding('admin\u001b[2J', 'ClusterRole/cluster-admin', ['User:ann']));
const SNAPSHOT = ['--snapshot', 'rbac.json'];

function workspace(files = {}) {
  const cwd = scratchFolder({ 'rbac.json': snapshot, 'audit.jsonl': asLog([viewer, admin]), ...files });
  const env = { BOLLARD_HOME: join(cwd, 'home') };
  return { cwd, env, run: (args, options) => bollard(args, { cwd, env, ...options }) };
}

describe('investigate and show', () => {
  test('need no store or config, and keep escape codes out of the terminal', () => {
    const { run } = workspace();
    const { status, stdout } = run(['investigate', 'audit.jsonl', ...SNAPSHOT]);
    expect([status, stdout]).toEqual([
      1,
      expect.stringContaining('2 RBAC writes in 2 events: 1 suspicious, 0 unresolved, 1 benign.'),
    ]);
    const shown = run(['show', /bollard show (\S+)/.exec(stdout)[1]]);
    expect(shown.stdout).toMatch(/^Findings$[^]*get_affected_grants[^]*^Audit trail$[^]*^Revisions$/m);
    expect(stdout + shown.stdout).not.toContain('\u001b');
    expect(run(['show', 'inv-000000'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no investigation matches'),
    });
  });

  test('read several files and stdin, and give results beside the errors', () => {
    const { run } = workspace({ 'old.jsonl.gz': gzipSync(asLog([viewer])) });
    const args = ['investigate', '-', 'absent.jsonl', 'old.jsonl.gz', ...SNAPSHOT, '--format', 'json'];
    const { status, stdout } = run(args, { input: `${asLog([admin])}{"kind":"Ev` });
    expect([status, JSON.parse(stdout)]).toMatchObject([
      2,
      {
        results: [{ status: 'likely_benign' }, { status: 'confirmed_suspicious' }],
        errors: [expect.stringContaining('stdin:2'), expect.stringContaining('absent.jsonl')],
      },
    ]);
  });

  test('work when the home cannot be written', () => {
    const { run, cwd } = workspace();
    const env = { BOLLARD_HOME: join(cwd, 'rbac.json', 'home') };
    expect(run(['investigate', '-', ...SNAPSHOT], { input: asLog([viewer]), env })).toMatchObject({
      status: 0,
      stderr: '',
    });
  });

  test('give a snapshot only to the cluster that it describes', () => {
    const { run } = workspace({
      'gke.jsonl': asLog([gkeEntry(admin, 'prod'), gkeEntry(admin, 'staging')]),
      'bollard.yaml': 'clusters:\n  prod: { snapshot: rbac.json }\n  staging: { snapshot: rbac.json }\n',
    });
    const verdicts = (...flags) => {
      const { stdout, stderr } = run(['investigate', 'gke.jsonl', '--format', 'jsonl', ...flags]);
      return [
        stderr,
        ...jsonLines(stdout)
          .map((result) => `${result.cluster.split('/').at(-1)} ${result.status}`)
          .sort(),
      ];
    };
    expect(verdicts(...SNAPSHOT)).toEqual([
      expect.stringContaining('several clusters'),
      'prod insufficient_evidence',
      'staging insufficient_evidence',
    ]);
    expect(verdicts(...SNAPSHOT, '--cluster', 'prod')).toEqual([
      '',
      'prod confirmed_suspicious',
      'staging insufficient_evidence',
    ]);
    expect(verdicts('--config', 'bollard.yaml')).toEqual([
      '',
      'prod confirmed_suspicious',
      'staging confirmed_suspicious',
    ]);
  });

  test('follow a log across rotation until they are stopped', async () => {
    const { cwd, env } = workspace({ 'audit.jsonl': asLog([viewer]) });
    const log = join(cwd, 'audit.jsonl');
    const { child, output, finished } = startBollard(
      ['investigate', log, ...SNAPSHOT, '--follow', '--format', 'jsonl'],
      { cwd, env },
    );
    onTestFinished(() => void child.kill('SIGKILL'));
    await until('the first result', () => output.stdout.includes(viewer.auditID));
    renameSync(log, `${log}.1`);
    appendFileSync(log, asLog([admin]));
    await until('the second result', () => output.stdout.includes(admin.auditID));
    child.kill('SIGINT');
    const { status, stdout } = await finished;
    expect([status, jsonLines(stdout).length]).toEqual([1, 2]);
  });

  test('a disk that fills leaves a whole store, and the next run finishes', () => {
    const history = randomHistory(1, 150);
    const { run, cwd, env } = workspace({ 'rbac.json': history.snapshot, 'audit.jsonl': asLog(history.events) });
    const args = ['investigate', 'audit.jsonl', ...SNAPSHOT, '--store', 'store', '--format', 'jsonl'];
    const limited = ['-c', 'ulimit -f 600; exec "$@"', 'bash', process.execPath, cliPath, ...args];
    const full = spawnSync('bash', limited, { cwd, env: cleanEnv(env), encoding: 'utf8' });
    expect([full.status, full.stderr]).toEqual([2, expect.stringMatching(/^error: store: the disk/)]);
    expect(jsonLines(run(args).stdout)).toHaveLength(150);
    expect(run(['verify', '--store', 'store']).status).toBe(0);
  });
});

describe('store', () => {
  function filled() {
    const made = workspace();
    made.run(['investigate', 'audit.jsonl', ...SNAPSHOT, '--store', 'one']);
    return made;
  }

  test('export, import and prune', () => {
    const { run, cwd } = filled();
    expect(run(['store', 'export', 'backup.jsonl', '--store', 'one']).status).toBe(0);
    const text = readFileSync(join(cwd, 'backup.jsonl'), 'utf8');
    const fromPowerShell = Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
    expect(run(['store', 'import', '-', '--store', 'two'], { input: fromPowerShell }).status).toBe(0);
    expect(run(['store', 'export', '--store', 'two']).stdout).toBe(text);
    expect(run(['store', 'prune', '--older-than', '5000w', '--store', 'two']).stdout).toContain('Removed 0 results');
    expect(run(['store', 'export', 'absent/backup.jsonl', '--store', 'one']).stderr).toContain(
      'absent/backup.jsonl: no such file',
    );
    expect(readdirSync(cwd).filter((name) => name.endsWith('.tmp'))).toEqual([]);
  });

  test('a store from a newer release is refused, and not a byte of it changes', () => {
    const { run, cwd } = filled();
    const file = join(cwd, 'one', 'bollard.db');
    const database = new Database(file);
    database.exec('update store_format set version = 99; pragma journal_mode = delete');
    database.close();
    const before = readFileSync(file);
    for (const args of [
      ['investigate', 'audit.jsonl'],
      ['serve', '--port', '0'],
      ['store', 'prune', '--older-than', '1h'],
    ]) {
      expect(run([...args, '--store', 'one'])).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('newer release'),
      });
    }
    expect(readFileSync(file).equals(before)).toBe(true);
  });

  test('a store that cannot be opened is named with its cause, and without its password', async () => {
    const { run, cwd } = workspace({ 'damaged/bollard.db': 'not a database '.repeat(100) });
    const errorFor = (store) => run(['show', 'abcdef', '--store', store]).stderr;
    expect(errorFor('damaged')).toContain('damaged: the store is damaged');
    expect([errorFor('absent'), existsSync(join(cwd, 'absent'))]).toEqual([
      expect.stringContaining('there is no store here'),
      false,
    ]);
    const unreachable = errorFor(`postgres://bollard:sesame@127.0.0.1:${await freePort()}/bollard`);
    expect(unreachable).toContain('PostgreSQL cannot be reached');
    expect(unreachable).not.toContain('sesame');
  });
});

test.each([
  ['clusters:\n  prod:\n    snapshoot: rbac.json\n', 'bollard.yaml:3'],
  ['clusters:\n  "a/b": {}\n', 'only letters'],
  ['alerts:\n  targets:\n    - { type: slack }\n', 'either url or url_env'],
  ['alerts:\n  targets:\n    - { type: slack, url_env: UNSET }\n', 'UNSET is not an http or https URL'],
  ['approvals: absent.yaml\n', 'absent.yaml: no such file'],
  ['tls: { cert: rbac.json, key: rbac.json }\n', 'cannot be used'],
])('serve does not start with the config %j', (config, cause) => {
  const { run } = workspace({ 'bollard.yaml': config });
  expect(run(['serve', '--port', '0', '--config', 'bollard.yaml'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
});
