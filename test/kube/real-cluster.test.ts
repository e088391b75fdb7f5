import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { seededRandom } from '../../bench/harness.js';
import { findGaps } from '../../src/investigate/cluster/gaps.js';
import { fetchSnapshot } from '../../src/investigate/cluster/live.js';
import { parseSnapshot } from '../../src/investigate/cluster/snapshot.js';
import { ClusterState } from '../../src/investigate/cluster/state.js';
import { orderWrites } from '../../src/investigate/history/order.js';
import { readAuditBody } from '../../src/investigate/sources/read-logs.js';
import { authorize } from '../../src/rbac/authorize.js';
import { readReview } from '../../src/rbac/review.js';
import { bollard, jsonLines } from '../support/cli.js';
import { controlPlaneNeeds, startControlPlane } from '../support/control-plane.js';
import { scratchFolder } from '../support/files.js';
import { describeWith } from '../support/programs.js';
import { generator, NAMESPACES, pathOf, STARTING_OBJECTS } from './random-cluster.js';
import { allowed, holdings, settle } from './server-oracle.js';

const SEED = Number(process.env.BOLLARD_SEED ?? 1);
const CHANGES = 50;
const REVIEWS_PER_CHANGE = 200;

describeWith(controlPlaneNeeds, `seeded random changes on a real control plane (seed ${SEED})`, () => {
  const steps = [];
  let plane, snapshot, log;

  beforeAll(async () => {
    plane = await startControlPlane();
    for (const name of NAMESPACES) await plane.call('POST', '/api/v1/namespaces', { metadata: { name } });
    for (const object of STARTING_OBJECTS) await plane.call('POST', pathOf(object), object);
    const readLog = async (lastId) => {
      const logged = () => readFileSync(plane.auditLog, 'utf8');
      await plane.until('the log is written', () => logged().includes(`"${lastId}","stage":"ResponseComplete"`));
      return logged();
    };
    const setUp = await readLog(await settle(plane, 'start'));
    snapshot = JSON.stringify(await plane.snapshot());
    const { change, review } = generator(seededRandom(SEED));
    let before = await holdings(plane);
    for (let step = 0; step < CHANGES; step++) {
      const { auditId } = await plane.call(...change());
      const settledAt = await settle(plane, step);
      const after = await holdings(plane);
      const specs = Array.from({ length: REVIEWS_PER_CHANGE }, review);
      const answers = await Promise.all(specs.map((spec) => allowed(plane, spec)));
      const gained = [...after].filter((held) => !before.has(held) && !before.has(held.replace(/\S+$/, 'cluster')));
      steps.push({ auditId, settledAt, gained, specs, answers });
      before = after;
    }
    log = (await readLog(steps.at(-1).settledAt)).slice(setUp.length);
  }, 900_000);

  afterAll(() => plane?.stop());

  const writesOfLog = async () => orderWrites((await readAuditBody(Buffer.from(log), 'audit.jsonl')).writes);

  test('the history agrees with the server on 10,000 access reviews', async () => {
    const state = new ClusterState(parseSnapshot(snapshot, 'snapshot.json'));
    const ours = [];
    for (const write of await writesOfLog()) {
      state.apply(write);
      for (const { subjects, access } of steps
        .find(({ settledAt }) => settledAt === write.auditId)
        ?.specs.map(readReview) ?? [])
        ours.push(authorize(state.rbac, subjects, access) !== undefined);
    }
    const servers = steps.flatMap(({ answers }) => answers);
    expect(ours).toHaveLength(10_000);
    expect(servers.filter(Boolean).length).toBeGreaterThan(300);
    expect(steps.flatMap(({ specs }) => specs).filter((_, index) => ours[index] !== servers[index])).toEqual([]);
  });

  test("investigate names every change's gains and no others, and the controller's writes raise no alarm", () => {
    const folder = scratchFolder({ 'audit.jsonl': log, 'snapshot.json': snapshot });
    const args = [
      'investigate',
      'audit.jsonl',
      '--snapshot',
      'snapshot.json',
      '--store',
      join(folder, 'store'),
      '--format',
      'jsonl',
    ];
    const results = jsonLines(bollard(args, { cwd: folder }).stdout);
    expect(steps.filter(({ gained }) => gained.length > 0).length).toBeGreaterThan(5);
    for (const { auditId, gained } of steps) {
      const result = results.find(({ event_id }) => event_id === auditId);
      const named = result.gained
        .filter(({ names }) => !names)
        .map(({ subject, capability, scope }) => `${subject} ${capability} ${scope}`);
      // A gain across the cluster takes in the namespaces, and a group's gain is also its members'.
      const inCluster = (gain) => gain.replace(/\S+$/, 'cluster');
      const ofGroup = (gain) => gain.replace('ServiceAccount:red/bot', 'Group:system:serviceaccounts:red');
      const isNamed = (gain) => named.includes(gain) || named.includes(ofGroup(gain));
      expect(
        gained.filter((gain) => !isNamed(gain)),
        `missed in ${result.summary}`,
      ).toEqual([]);
      expect(
        named.filter((gain) => !gained.includes(gain) && !gained.includes(inCluster(gain))),
        `invented in ${result.summary}`,
      ).toEqual([]);
      expect(result.status).toBe(result.gained.length > 0 ? 'confirmed_suspicious' : 'likely_benign');
    }
    const followUps = results.filter(({ actor }) => actor.username.endsWith('clusterrole-aggregation-controller'));
    expect(followUps.length).toBeGreaterThan(0);
    for (const result of followUps)
      expect(result).toMatchObject({ status: 'likely_benign', control_plane: 'aggregation' });
  });

  test('the history ends where the cluster is, and a write left out of it is a gap', async () => {
    const live = await fetchSnapshot({ kubeconfig: plane.kubeconfigFor('observer') });
    const state = new ClusterState(parseSnapshot(snapshot, 'snapshot.json'));
    const applied = (await writesOfLog()).map((write) => state.applyUndoably(write));
    expect(findGaps(state, live)).toEqual([]);
    applied.at(-1).undo();
    expect(findGaps(state, live)).toMatchObject([{ object: 'RoleBinding/default/marker', problem: 'changed' }]);
  });
});
