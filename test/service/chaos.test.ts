// Whatever is killed, every acknowledged change ends with exactly one current result, equal to that of a quiet run.
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { countBacklog } from '../../src/store/clusters.js';
import { openStore } from '../../src/store/store.js';
import { verifyStore } from '../../src/store/verify.js';
import { jsonLines, startBollard } from '../support/cli.js';
import { scratchFolder } from '../support/files.js';
import { postgresNeeds, startPostgres } from '../support/postgres.js';
import { describeWith } from '../support/programs.js';
import { clientOf, freePort, startProcess, until } from '../support/service.js';
import { asLog, randomHistory, shuffled, verdictsOf } from '../support/workload.js';

const CHANGES = 2000;
const BATCH = 20;
const PATIENCE_SECONDS = 600;

const { snapshot, events } = randomHistory(42, CHANGES, 12);
const folder = scratchFolder({
  'rbac.json': snapshot,
  'audit.jsonl': asLog(events),
  'bollard.yaml': 'lease_seconds: 3',
});
const file = (name) => join(folder, name);

let quietRun;
async function quietVerdicts() {
  quietRun ??= startBollard(['investigate', file('audit.jsonl'), '--snapshot', file('rbac.json'), '--format', 'jsonl']);
  return verdictsOf(jsonLines((await quietRun.finished).stdout));
}

/** Each change twice, out of order within each stretch of 100. */
function deliveries() {
  const mixed = [];
  for (let start = 0; start < CHANGES; start += 100) {
    const stretch = events.slice(start, start + 100);
    mixed.push(...shuffled([...stretch, ...stretch], start));
  }
  return Array.from({ length: mixed.length / BATCH }, (_, index) => mixed.slice(index * BATCH, (index + 1) * BATCH));
}

async function restartable(args) {
  let running = await startProcess([...args, '--config', file('bollard.yaml')]);
  return async () => {
    await running.kill('SIGKILL');
    running = await startProcess([...args, '--config', file('bollard.yaml')]);
  };
}

/** Two senders retry until they get a 2xx, as an API server does. The faults are spread evenly over the sending. */
async function sendThrough(faults, client) {
  const queue = deliveries();
  const interval = Math.floor(queue.length / (faults.length + 1));
  async function sender() {
    while (queue.length > 0) {
      const items = queue.shift();
      const fault = queue.length % interval === 0 ? faults.shift() : undefined;
      const attempt = () => client.send(items).then((response) => response.arrayBuffer().then(() => response.ok));
      await Promise.all([until('an acknowledgement', () => attempt().catch(() => false), PATIENCE_SECONDS), fault?.()]);
    }
  }
  // One at a time, so that nothing is started while what it needs is down.
  let lastFault = Promise.resolve();
  faults = faults.map((fault) => () => (lastFault = lastFault.then(fault)));
  await Promise.all([sender(), sender()]);
  expect(faults).toEqual([]);
}

async function expectQuietResults(location, client) {
  const store = await openStore(location);
  onTestFinished(() => store.close());
  await until('the backlog to clear', async () => (await countBacklog(store.db)) === 0, PATIENCE_SECONDS);
  const results = await client.results();
  expect(results).toHaveLength(CHANGES);
  expect(verdictsOf(results)).toEqual(await quietVerdicts());
  expect(results.filter(({ revision }) => revision > 1).length).toBeGreaterThan(0);
  expect((await verifyStore(store)).problems).toEqual([]);
}

const serveArgs = (store, port) => ['serve', '--store', store, '--port', String(port), '--snapshot', file('rbac.json')];
const options = { timeout: 2 * PATIENCE_SECONDS * 1000 };

test('the embedded store, with the server killed five times', options, async () => {
  const [store, port] = [join(scratchFolder(), 'store'), await freePort()];
  const killServer = await restartable(serveArgs(store, port));
  const client = clientOf(`http://127.0.0.1:${port}`);
  await sendThrough(Array(5).fill(killServer), client);
  await expectQuietResults(store, client);
});

describeWith(postgresNeeds, 'PostgreSQL', () => {
  test('three workers, with each of them and the server killed and the database restarted', options, async () => {
    const postgres = await startPostgres();
    onTestFinished(() => postgres.stop());
    const [store, port] = [await postgres.newDatabase(), await freePort()];
    const [killServer, ...killWorkers] = await Promise.all([
      restartable([...serveArgs(store, port), '--no-worker']),
      ...[1, 2, 3].map(() => restartable(['worker', '--store', store])),
    ]);
    const client = clientOf(`http://127.0.0.1:${port}`);
    async function restartDatabase() {
      await postgres.stop();
      const statuses = [
        await client.call('/healthz'),
        await client.call('/readyz'),
        await client.send(events.slice(0, 1)),
      ];
      expect(statuses.map(({ status }) => status)).toEqual([200, 503, 503]);
      await postgres.start();
    }
    const [first, second, third] = killWorkers;
    await sendThrough([first, killServer, second, restartDatabase, third, killServer, first], client);
    await expectQuietResults(store, client);
  });
});
