import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { defaultObjectsText } from '../../scripts/generate/default-rbac.js';
import { readAuditBody } from '../../src/investigate/sources/read-logs.js';
import { jsonLines, projectRoot, startBollard } from '../support/cli.js';
import { controlPlaneNeeds, startControlPlane } from '../support/control-plane.js';
import { scratchFolder } from '../support/files.js';
import { describeWith } from '../support/programs.js';
import { binding, role, rule } from '../support/rbac-objects.js';
import { pathOf } from './random-cluster.js';
import { allowed } from './server-oracle.js';

const run = (...args) => startBollard(args).finished;

describeWith(controlPlaneNeeds, 'a live cluster with the audit policy that Bollard prints', () => {
  let plane, pristine;
  const create = (object) => plane.call('POST', pathOf(object), object);
  const logged = async ({ auditId }) => {
    const text = () => readFileSync(plane.auditLog, 'utf8');
    await plane.until('the log is written', () => text().includes(auditId));
    return text().slice(0, text().lastIndexOf('\n'));
  };
  const writeOf = async (response) =>
    (await readAuditBody(Buffer.from(await logged(response)), 'log')).writes.find(
      ({ auditId }) => auditId === response.auditId,
    );

  beforeAll(async () => {
    const auditPolicy = (await run('audit-policy')).stdout;
    plane = await startControlPlane({ auditPolicy, controllers: false, users: { reader: [], stranger: [] } });
    pristine = await plane.snapshot();
    await create(parse(readFileSync(join(projectRoot, 'deploy/rbac-reader.yaml'), 'utf8')));
    await create(binding('reader', 'ClusterRole/bollard-rbac-reader', ['User:reader']));
    const spec = {
      user: 'reader',
      resourceAttributes: { verb: 'list', group: 'rbac.authorization.k8s.io', resource: 'roles' },
    };
    await plane.until('the reader is bound', () => allowed(plane, spec));
  });

  afterAll(() => plane?.stop());

  test('the default roles that ship are those of a real API server', () => {
    expect(readFileSync(join(projectRoot, 'src/rbac/default-objects.json'), 'utf8')).toBe(defaultObjectsText(pristine));
  });

  test('snapshot pages through everything with the least ClusterRole, and only lists', async () => {
    const { stdout, status } = await run(
      'snapshot',
      '--kubeconfig',
      plane.kubeconfigFor('reader'),
      '--page-size',
      '20',
    );
    const essence = ({ items }) =>
      items.map(({ kind, metadata, rules, subjects }) => [kind, metadata.name, rules ?? [], subjects ?? []]).sort();
    expect(status).toBe(0);
    expect(essence(JSON.parse(stdout))).toEqual(essence(await plane.snapshot()));
    const requests = jsonLines(await logged(await plane.call('GET', '/api/v1/namespaces'))).filter(
      ({ user }) => user.username === 'reader',
    );
    expect(new Set(requests.map(({ verb, objectRef }) => `${verb} ${objectRef.apiGroup}`))).toEqual(
      new Set(['list rbac.authorization.k8s.io']),
    );
    expect(requests.filter(({ requestURI }) => requestURI.includes('continue=')).length).toBeGreaterThan(3);
  });

  test('who-can reads the context that is named', async () => {
    const { stdout } = await run(
      'who-can',
      'watch',
      'clusterroles',
      '--kubeconfig',
      plane.kubeconfigFor('reader'),
      '--context',
      'local',
    );
    expect(stdout).toMatch(/User:reader +ClusterRoleBinding\/reader → ClusterRole\/bollard-rbac-reader/);
  });

  test('a refusal and an unknown context say what to do', async () => {
    const refused = await run('snapshot', '--kubeconfig', plane.kubeconfigFor('stranger'));
    expect(refused).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/permission denied[^]*rbac-reader\.yaml/),
    });
    const lost = await run('snapshot', '--kubeconfig', plane.kubeconfig, '--context', 'prod');
    expect(lost).toMatchObject({ status: 2, stderr: expect.stringMatching(/no context "prod"[^]*one of: local/) });
  });

  test("the API server's own start-up writes are recognised by what they do", async () => {
    const { items } = pristine;
    const builtIn = items.filter(({ kind, metadata }) => kind === 'ClusterRole' && metadata.name === 'cluster-admin');
    const folder = scratchFolder({
      'snapshot.json': JSON.stringify({
        items: builtIn.map((item) => ({ ...item, metadata: { name: 'placeholder' } })),
      }),
    });
    const startUp = jsonLines(await logged(await plane.call('GET', '/api/v1/namespaces'))).filter(
      ({ user }) => user.username === 'system:apiserver',
    );
    writeFileSync(join(folder, 'log'), startUp.map((event) => JSON.stringify(event)).join('\n'));
    const { stdout, status } = await run(
      'investigate',
      join(folder, 'log'),
      '--snapshot',
      join(folder, 'snapshot.json'),
      '--store',
      join(folder, 'store'),
      '--format',
      'jsonl',
    );
    const applied = jsonLines(stdout).filter((result) => result.applied);
    expect(applied.filter(({ gained }) => gained.length > 0).length).toBeGreaterThan(10);
    expect(applied.filter(({ control_plane }) => control_plane !== 'bootstrap').map(({ summary }) => summary)).toEqual(
      [],
    );
    expect(status).toBe(0);
  });

  test('a delete with a body is real, whatever its query says', async () => {
    const object = role('short-lived', []);
    await create(object);
    const response = await plane.call('DELETE', `${pathOf(object)}/short-lived?dryRun=All`, {
      propagationPolicy: 'Background',
    });
    expect((await plane.call('GET', `${pathOf(object)}/short-lived`)).status).toBe(404);
    expect(await writeOf(response)).toMatchObject({ outcome: 'applied', removes: true });
  });

  test('a response of metadata alone is not taken for a role with no rules', async () => {
    const object = role('quiet', []);
    await create(object);
    const headers = { accept: 'application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1' };
    const write = await writeOf(
      await plane.call('PATCH', `${pathOf(object)}/quiet`, { rules: [rule('get', 'secrets')] }, { headers }),
    );
    expect(write).toMatchObject({ outcome: 'applied', bodies: 'unreadable' });
  });
});
