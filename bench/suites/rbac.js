// One change, and access reviews, in a cluster of 50,000 bindings. The reviews need .ci/install/30-kubernetes.sh.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { RBAC_PATH, startControlPlane } from '../../scripts/control-plane.js';
import { interleave, row, seededRandom } from '../harness.js';
import { namespaceCount, rbacEvent, snapshotText, tenantObjects } from '../inputs/kube.js';

const CHANGES = 2000;
const REVIEWS = 2000;
const OUR_REPEATS = 50;
const AT_ONCE = 16;
const NO_AUDIT = JSON.stringify({ apiVersion: 'audit.k8s.io/v1', kind: 'Policy', rules: [{ level: 'None' }] });
const MODULES = ['cluster/state', 'cluster/snapshot', 'sources/read-logs', 'access/reviews'];

export default async function* ({ scale, folder }) {
  const internals = await loadInternals(folder);
  const bindings = Math.max(Math.round(50_000 * scale), 500);
  yield* changeRows(internals, bindings);
  yield await reviewRow(internals, bindings, folder);
}

/** Microseconds would be lost in the CLI's start-up, so these rows call the source directly. */
async function loadInternals(folder) {
  const contents = MODULES.map((name) => `export * from './${name}.ts';`).join('\n');
  const resolveDir = fileURLToPath(new URL('../../src/investigate', import.meta.url));
  const outfile = join(folder, 'internals.cjs');
  const define = { 'import.meta.dirname': JSON.stringify(import.meta.dirname) };
  await build({ stdin: { contents, resolveDir }, define, bundle: true, platform: 'node', outfile });
  return createRequire(import.meta.url)(outfile);
}

async function* changeRows({ ClusterState, parseSnapshot, readAuditBody }, bindings) {
  const sizes = { small: 500, tenth: Math.round(bindings / 10), large: bindings };
  const [changes, loads] = [{}, {}];
  for (const [name, size] of Object.entries(sizes)) {
    const random = seededRandom(7);
    const text = snapshotText(tenantObjects(size, random));
    const events = Array.from({ length: CHANGES }, (_, serial) => rbacEvent(serial + 1, namespaceCount(size), random));
    const { writes } = await readAuditBody(Buffer.from(JSON.stringify({ items: events })), 'events');
    const load = () => new ClusterState(parseSnapshot(text, 'snapshot'));
    const state = load();
    loads[name] = () => void load();
    // Each is taken back, so that the cluster keeps its size.
    changes[name] = () => writes.forEach((write) => state.applyUndoably(write).undo());
  }
  const times = await interleave(changes, { rounds: 7 });
  const each = (name) => `${Math.round((times[name] / CHANGES) * 1000)} µs`;
  const detail = `${each('large')} against ${each('small')}`;
  yield row({
    work: `one change among ${bindings} bindings`,
    beside: '500 bindings',
    value: times.large / times.small,
    atMost: 2,
    detail,
  });
  const { large, tenth } = await interleave(loads);
  yield row({
    work: `loading ${bindings} bindings`,
    beside: 'a tenth of them',
    value: large / tenth,
    atMost: 12,
    detail: `${Math.round(large)} ms`,
  });
}

async function reviewRow({ ClusterState, parseSnapshot, answerReviews }, bindings, folder) {
  const random = seededRandom(9);
  const objects = tenantObjects(bindings, random);
  const specs = Array.from({ length: REVIEWS }, () => reviewSpec(objects, random));
  const plane = await startControlPlane(join(folder, 'cluster'), { auditPolicy: NO_AUDIT });
  try {
    await fill(plane, objects, bindings);
    const { rbac } = new ClusterState(parseSnapshot(JSON.stringify(await plane.snapshot()), 'snapshot'));
    const answers = {};
    const lines = specs.map((spec) => JSON.stringify({ spec })).join('\n');
    const ask = async (spec) =>
      (await plane.call('POST', '/apis/authorization.k8s.io/v1/subjectaccessreviews', { spec })).body.status.allowed;
    const times = await interleave({
      server: async () => void (answers.server = await inParallel(specs, ask)),
      ours: () => {
        for (let repeat = 0; repeat < OUR_REPEATS; repeat++) answers.ours = [...answerReviews(rbac, lines, 'reviews')];
      },
    });
    if (answers.ours.join() !== answers.server.join()) throw new Error('Bollard and the API server disagree');
    const [ours, server] = [times.ours / OUR_REPEATS, times.server].map((time) => Math.round((REVIEWS / time) * 1000));
    const detail = `${ours} a second, JSON parsing included, against ${server} over ${AT_ONCE} connections`;
    return row({
      work: `access reviews among ${bindings} bindings`,
      beside: 'the API server',
      value: ours / server,
      atLeast: 100,
      detail,
    });
  } finally {
    await plane.stop();
  }
}

function reviewSpec(objects, random) {
  const { subjects: [subject] = [{ kind: 'User', name: 'nobody' }], metadata } = random.pick(objects);
  const user =
    subject.kind === 'ServiceAccount' ? `system:serviceaccount:${subject.namespace}:${subject.name}` : subject.name;
  const resourceAttributes = {
    namespace: random() < 0.7 ? metadata.namespace : 'team-0',
    verb: random.pick(['get', 'list', 'create', 'delete']),
    resource: random.pick(['pods', 'secrets', 'configmaps', 'services']),
  };
  return {
    user,
    groups: ['system:authenticated', ...(subject.kind === 'Group' ? [subject.name] : [])],
    resourceAttributes,
  };
}

async function fill(plane, objects, bindings) {
  const create = async (path, body) => {
    const { status, body: answer } = await plane.call('POST', path, body);
    if (status !== 201) throw new Error(answer.message);
  };
  const names = Array.from({ length: namespaceCount(bindings) }, (_, team) => `team-${team}`);
  await inParallel(names, (name) => create('/api/v1/namespaces', { metadata: { name } }));
  await inParallel(objects, (object) =>
    create(`${RBAC_PATH}/namespaces/${object.metadata.namespace}/${object.kind.toLowerCase()}s`, object),
  );
}

async function inParallel(items, work) {
  const results = [];
  const pending = items.entries();
  const worker = async () => {
    for (const [index, item] of pending) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
  return results;
}
