import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../../test/support/files.js';
import { describeStores } from '../../../test/support/postgres.js';
import { approvalOf, asLog, binding, LoggedCluster } from '../../../test/support/workload.js';
import { investigateLogs } from '../../investigate/pipeline/index.js';
import { recordHeartbeat } from '../../store/clusters.js';
import { openStore } from '../../store/store.js';
import { readConfig } from '../config.js';
import { createLog } from '../log.js';
import { Metrics } from '../metrics.js';
import { deliverDue } from './courier.js';
import { Outbox } from './outbox.js';

const MINUTE = 60_000;
const admin = binding('ann-admin', 'ClusterRole/cluster-admin', ['User:ann']);
const logged = new LoggedCluster();
const folder = scratchFolder({
  snapshot: logged.snapshot(),
  log: asLog([logged.put(admin)]),
  'approved.json': JSON.stringify({ approvals: [approvalOf(admin)] }),
  'expired.json': JSON.stringify({ approvals: [approvalOf(admin, { not_after: '2026-03-02T01:00:00Z' })] }),
  'none.json': '{"approvals":[]}',
});
const metrics = new Metrics();

async function alerting(location) {
  const store = await openStore(location);
  onTestFinished(() => store.close());
  const sent = [];
  const target = { id: 'mock', send: async (message) => void sent.push(message.clusters.join()) };
  const outbox = new Outbox(store, { ...readConfig(undefined), clusters: { a: {} } }, [target]);
  const after = (minutes) => Date.now() + minutes * MINUTE;
  const deliver = () => deliverDue(target, { store, metrics, log: createLog('silent') }, after(60));
  async function grant(cluster, approvals = 'none.json', minutes = 0) {
    const files = {
      logs: [join(folder, 'log')],
      snapshot: join(folder, 'snapshot'),
      approvals: join(folder, approvals),
    };
    for await (const report of investigateLogs({ ...files, cluster, store: location }))
      if (report.error) throw report.error;
    await outbox.announceResults(after(minutes));
  }
  return { store, outbox, sent, grant, deliver, after };
}

describeStores('alerts', (newStore) => {
  test('the same gain on further clusters is quiet for a while, and then news again', async () => {
    const { sent, grant, deliver } = await alerting(await newStore());
    await grant('a');
    await grant('b');
    await deliver();
    await grant('c', 'none.json', 5);
    await grant('d', 'none.json', 11);
    await deliver();
    expect(sent).toEqual(['a,b', 'd']);
  });

  test('an alert is withdrawn by an approval, raised when that goes, and not repeated by a like revision', async () => {
    const { sent, grant, deliver } = await alerting(await newStore());
    const sentAfter = async (approvals) => (await grant('a', approvals), await deliver(), sent.length);
    await grant('a');
    expect([await sentAfter('approved.json'), await sentAfter('none.json'), await sentAfter('expired.json')]).toEqual([
      0, 1, 1,
    ]);
  });

  test('each spell of silence is one alert', async () => {
    const { store, outbox, sent, grant, deliver, after } = await alerting(await newStore());
    await grant('a', 'approved.json');
    const sentAt = async (minutes) => (await outbox.announceSilences(after(minutes)), await deliver(), sent.length);
    expect([await sentAt(10), await sentAt(16), await sentAt(30)]).toEqual([0, 1, 1]);
    await recordHeartbeat(store.db, 'a', after(30));
    expect([await sentAt(31), await sentAt(46)]).toEqual([1, 2]);
  });
});
