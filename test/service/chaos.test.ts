// Whatever is killed, every acknowledged change ends with exactly one current result, equal to that of a quiet run.
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { countBacklog } from '../../src/store/clusters.js';
import { inChunks } from '../../src/store/rows.js';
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
const PATIENCE_SECONDS = 300;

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

/** Each change twice and out of order, in a number of rounds. One change in fifty comes a round late. */
function rounds(count) {
  const roundOf = (index) => Math.min(count - 1, Math.floor((index * count) / CHANGES) + Number(index % 50 === 7));
  return Array.from({ length: count }, (_, round) => {
    const own = events.filter((_event, index) => roundOf(index) === round);
    return [...inChunks(shuffled([...own, ...own], round), BATCH)];
  });
}

async function restartable(args) {
  let running = await startProcess([...args, '--config', file('bollard.yaml')]);
  return async () => {
    expect(running.child.exitCode, running.output.stderr.slice(-2000)).toBeNull();
    await running.kill('SIGKILL');
    running = await startProcess([...args, '--config', file('bollard.yaml')]);
  };
}

/** Two senders at once retry until they get a 2xx, as an API server does. */
async function sendAll(batches, client) {
  async function sender(queue) {
    for (const items of queue) {
      const attempt = () => client.send(items).then((response) => response.arrayBuffer().then(() => response.ok));
      await until('an acknowledgement', () => attempt().catch(() => false), PATIENCE_SECONDS);
    }
  }
  const queue = batches.values();
  await Promise.all([sender(queue), sender(queue)]);
}

/** Each fault strikes during a round of sending, as soon as an investigation is seen to be under way. */
async function expectQuietResults(location, client, faults) {
  const store = await openStore(location);
  onTestFinished(() => store.close());
  const awaitStore = (what, check) => until(what, () => check().catch(() => false), PATIENCE_SECONDS);
  const leases = store.db
    .selectFrom('investigations')
    .select('id')
    .where('status', 'is', null)
    .where('lease', 'is not', null);
  for (const [round, batches] of rounds(faults.length).entries()) {
    const half = batches.length >> 1;
    await sendAll(batches.slice(0, half), client);
    await awaitStore('work', async () => (await leases.executeTakeFirst()) || (await countBacklog(store.db)) === 0);
    await Promise.all([sendAll(batches.slice(half), client), faults[round]()]);
    await awaitStore('most of the backlog to clear', async () => (await countBacklog(store.db)) <= 100);
  }
  await awaitStore('the backlog to clear', async () => (await countBacklog(store.db)) === 0);
  const results = await client.results();
  expect(results).toHaveLength(CHANGES);
  expect(verdictsOf(results)).toEqual(await quietVerdicts());
  expect(results.filter(({ revision }) => revision > 1).length).toBeGreaterThan(0);
  expect((await verifyStore(store)).problems).toEqual([]);
}

const serveArgs = (store, port) => ['serve', '--store', store, '--port', String(port), '--snapshot', file('rbac.json')];
const options = { timeout: 4 * PATIENCE_SECONDS * 1000 };

test('the embedded store, with the server killed five times', options, async () => {
  const [store, port] = [join(scratchFolder(), 'store'), await freePort()];
  const killServer = await restartable(serveArgs(store, port));
  const client = clientOf(`http://127.0.0.1:${port}`);
  await expectQuietResults(store, client, Array(5).fill(killServer));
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
    await expectQuietResults(store, client, [first, killServer, second, restartDatabase, third, killServer, first]);
  });
});
