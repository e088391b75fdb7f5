import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { asLines, eventMaker } from '../support/audit-events.js';
import { bollard, jsonLines, projectRoot } from '../support/cli.js';
import { scratchFolder } from '../support/files.js';
import { binding, role, rule, snapshotOf } from '../support/rbac-objects.js';
import { sarifErrors } from '../support/sarif.js';

const example = (name) => join(projectRoot, 'examples/kube', name);
const snapshot = ['--snapshot', example('snapshot.json')];
const run = (words, more = [], options = {}) => bollard([...words.split(' '), ...more], options);

describe('can-i and who-can', () => {
  test.each([
    [
      'list deploy -n shop --as ana --as-group developers',
      0,
      'Group:developers → RoleBinding/shop/developers → ClusterRole/view',
    ],
    ['get pods/log -n ci --as system:serviceaccount:ci:coding-agent', 0, 'get, list on pods, pods/log'],
    ['list pods -A --as ana --as-group developers', 1, 'list pods across the cluster'],
    ['get secret db -n shop --as ana', 1, 'get secrets db in shop'],
  ])('can-i %s', (question, status, path) => {
    expect(run(`can-i ${question}`, snapshot)).toMatchObject({ status, stdout: expect.stringContaining(path) });
  });

  test.each([
    ['can-i get secretz --as ana', 'no role mentions a resource called "secretz"'],
    ['can-i get pods', 'Add --as USER'],
    ['who-can get pods --at 2026-03-02', '--at needs a history'],
  ])('%s cannot be answered', (words, cause) => {
    expect(run(words, snapshot)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  });

  test('a bad review keeps its place among the answers', () => {
    const review = (user) =>
      JSON.stringify({ spec: { user, resourceAttributes: { verb: 'get', resource: 'secrets', namespace: 'shop' } } });
    const { stdout, stderr, status } = run('can-i --reviews -', snapshot, {
      input: [review('shop-lead'), '{"spec', '', review('ana')].join('\n'),
    });
    expect([jsonLines(stdout).map(({ allowed }) => allowed), status]).toEqual([[true, null, false], 2]);
    expect(stderr).toContain('stdin:2: this line is cut off');
  });

  test('the past is the same from a log and from the store', () => {
    const store = ['--store', join(scratchFolder(), 'store')];
    run('investigate', [example('audit.jsonl'), ...snapshot, ...store]);
    for (const history of [store, [...snapshot, '--log', example('audit.jsonl')]]) {
      const couldExec = (time) =>
        run(`who-can create pods/exec -n shop --at 2026-03-02T${time}Z`, history).stdout.includes('User:oncall');
      expect(['09:02', '09:05', '09:10'].map(couldExec)).toEqual([false, true, false]);
    }
  });
});

describe('what-if', () => {
  const reader = (resource) => role('reader', [rule('get', resource)]);
  const unplaced = { ...binding('x/readers', 'ClusterRole/reader', ['Group:dev']), metadata: { name: 'readers' } };
  const render = (...objects) => objects.map((object) => `---\n${stringify(object)}`).join('');
  const whatIf = (flags, input, files = {}) =>
    run(`what-if - ${flags}`.trim(), [], { input, cwd: scratchFolder(files) });

  test('names the gain and the path to cluster-admin', () => {
    const { status, stdout } = run('what-if', [example('proposed.yaml'), ...snapshot]);
    expect(status).toBe(1);
    expect(stdout).toContain('Group:developers (create-workloads, ci) → ServiceAccount:ci/deployer');
  });

  test('compares a render with the one before, in the given namespace', () => {
    const wider = render(reader('secrets'), unplaced);
    const flags = '--before old.yaml --namespace shop --format json';
    const changed = whatIf(flags, wider, { 'old.yaml': render(reader('pods'), unplaced) });
    expect([changed.status, JSON.parse(changed.stdout).gained]).toMatchObject([
      1,
      [{ subject: 'Group:dev', capability: 'read-secrets', scope: 'shop' }],
    ]);
    expect(whatIf(flags, wider, { 'old.yaml': wider }).status).toBe(0);
  });

  test('a role that is not in sight is undecided, unless a snapshot shows that it does not exist', () => {
    expect(whatIf('', render(unplaced))).toMatchObject({
      status: 2,
      stdout: expect.stringContaining('give --snapshot'),
    });
    expect(whatIf('--snapshot s.json', render(unplaced), { 's.json': JSON.stringify(snapshotOf()) }).status).toBe(0);
  });

  test('an empty pipe, a broken document and an alias bomb are never a pass', () => {
    const bomb = Array.from(
      { length: 30 },
      (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]`,
    ).join('\n');
    expect(whatIf('', '')).toMatchObject({ status: 2, stderr: expect.stringContaining('no Kubernetes objects') });
    expect(whatIf('', `a0: &a0 [x]\n${bomb}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('aliases expand'),
    });
    const mixed = whatIf('', `kind: Role\nrules: [}\n${render(reader('secrets'), unplaced)}`);
    expect(mixed).toMatchObject({
      status: 2,
      stdout: expect.stringContaining('DANGEROUS'),
      stderr: expect.stringContaining('stdin:2: broken YAML'),
    });
  });

  test('writes valid SARIF', () => {
    const log = JSON.parse(run('what-if --format sarif', [example('proposed.yaml')]).stdout);
    expect([sarifErrors(log), log.runs[0].results.length]).toEqual([[], 2]);
  });

  test('its approval covers the reviewed gains in either order, and nothing more', () => {
    const objects = [reader('secrets'), binding('shop/readers', 'ClusterRole/reader', ['Group:dev'])];
    const cwd = scratchFolder({ 'new.yaml': render(...objects), 's.json': JSON.stringify(snapshotOf()) });
    expect(
      run('what-if new.yaml --snapshot s.json --write-approval pr-7.yaml --approver lead', [], { cwd }).status,
    ).toBe(1);
    expect(readFileSync(join(cwd, 'pr-7.yaml'), 'utf8')).toContain('id: pr-7');
    for (const order of [objects, objects.toReversed()]) {
      const { write } = eventMaker(new Date().toISOString());
      const events = [
        ...order.map((object) => write('gitops', 'create', object)),
        write('gitops', 'update', reader('secrets pods/exec')),
      ];
      const { stdout } = run('investigate - --snapshot s.json --approvals pr-7.yaml --format jsonl', [], {
        cwd,
        input: asLines(events),
      });
      expect(jsonLines(stdout).map(({ approval }) => approval.outcome)).toEqual([
        'not-needed',
        'approved',
        'unapproved',
      ]);
    }
  });
});
