import fc from 'fast-check';
import { expect, test } from 'vitest';
import { binding, LoggedCluster, randomHistory, role, rule, shuffled } from '../../../test/support/workload.js';
import { parseSnapshot } from '../cluster/snapshot.js';
import { readAuditBody } from '../sources/read-logs.js';
import { compareVersions, orderWrites } from './order.js';
import { Timeline } from './timeline.js';

const writesOf = async (items) =>
  (await readAuditBody(Buffer.from(JSON.stringify({ kind: 'EventList', items })), 'body')).writes;
const ids = (writes) => writes.map(({ auditId }) => auditId);
const answeredAt = (event, stageTimestamp) => ({ ...event, stageTimestamp });

test('versions compare as numbers beyond the range of a double', () => {
  expect(compareVersions('99', '100')).toBeLessThan(0);
  expect(compareVersions('1767225600000000001', '1767225600000000000')).toBeGreaterThan(0);
});

test('the version wins over a slow clock, and deletes and no-ops keep their place in time', async () => {
  const cluster = new LoggedCluster();
  const [reader, other] = [role('reader', [rule('pods', 'get')]), binding('other', 'ClusterRole/view', ['User:ann'])];
  const first = cluster.put(reader);
  const skewed = answeredAt(cluster.put(other), '2026-03-02T08:00:00.000000Z');
  const events = [
    first,
    skewed,
    cluster.remove(other),
    cluster.put(other),
    cluster.touch(reader),
    cluster.remove(reader),
  ];
  const writes = await writesOf(events);
  expect(ids(orderWrites(shuffled([...writes, ...writes], 1)))).toEqual(ids(writes));
});

test('a write with no time does not move the deletes before it', async () => {
  const cluster = new LoggedCluster();
  const viewer = binding('viewer', 'ClusterRole/view', ['User:ann']);
  const events = [cluster.put(viewer), cluster.remove(viewer), cluster.put(viewer)];
  const { requestReceivedTimestamp, stageTimestamp, ...timeless } = cluster.put(role('reader', []));
  const writes = await writesOf([...events, timeless]);
  expect(ids(orderWrites(writes))).toEqual([...events, timeless].map(({ auditID }) => auditID));
});

test('a write in order is analysed alone, and a late one with only those after it', async () => {
  const { snapshot, events } = randomHistory(3, 40);
  const writes = await writesOf(events);
  const timeline = new Timeline(parseSnapshot(snapshot, 'snapshot'));
  for (const write of writes.slice(0, 30)) expect(timeline.insert([write])).toHaveLength(1);
  timeline.insert(writes.slice(31));
  expect(ids(timeline.insert([writes[30]]).map(({ write }) => write))).toEqual(ids(writes.slice(30)));
});

test('any order of arrival, under any clock skew, ends in the same changes byte for byte', async () => {
  const skews = fc.array(fc.integer({ min: -3000, max: 3000 }), { minLength: 30, maxLength: 30 });
  const property = fc.asyncProperty(fc.nat(), fc.integer({ min: 1, max: 7 }), skews, async (seed, size, skew) => {
    const { snapshot, events } = randomHistory(seed, 30, 3);
    const skewed = events.map((event, index) =>
      answeredAt(event, new Date(Date.parse(event.stageTimestamp) + skew[index]).toISOString()),
    );
    const writes = await writesOf(skewed);
    const [whole, piecemeal] = [0, 1].map(() => new Timeline(parseSnapshot(snapshot, 'snapshot')));
    const expected = whole.insert(writes);
    const latest = new Map();
    for (const queue = shuffled(writes, seed); queue.length > 0;) {
      for (const change of piecemeal.insert(queue.splice(0, size))) latest.set(change.write, JSON.stringify(change));
    }
    expect(piecemeal.writes.map((write) => latest.get(write))).toEqual(
      expected.map((change) => JSON.stringify(change)),
    );
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
});
