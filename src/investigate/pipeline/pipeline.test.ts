import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../../test/support/files.js';
import { describeStores } from '../../../test/support/postgres.js';
import { fakeSecret } from '../../../test/support/secrets.js';
import {
  approvalOf,
  asLog,
  binding,
  LoggedCluster,
  randomHistory,
  role,
  rule,
  shuffled,
  verdictsOf,
} from '../../../test/support/workload.js';
import { countByStatus, timelineOf } from '../../store/results.js';
import { openStore } from '../../store/store.js';
import { exportStore, importStore } from '../../store/transfer.js';
import { verifyStore } from '../../store/verify.js';
import { parseSnapshot } from '../cluster/snapshot.js';
import { pruneStore } from '../history/rebase.js';
import { stateAt } from '../history/state-at.js';
import { readAuditBody } from '../sources/read-logs.js';
import { sortByUser } from './activity.js';
import { Historian } from './historian.js';
import { investigateLogs, readInvestigation } from './index.js';
import { Intake } from './intake.js';
import { Investigator } from './investigator.js';
import { listResults } from './queries.js';

const admin = binding('ann-admin', 'ClusterRole/cluster-admin', ['User:ann']);
const [harmless, dangerous] = ['pods', 'secrets'].map((resource) => role('reader', [rule(resource, 'get')], 'shop'));
const readerBinding = binding('reader', 'Role/reader', ['Group:shoppers'], 'shop');
const statuses = (results) => results.map(({ status, revision }) => `${status} ${revision}`);

/** Files are given by their content. */
async function run(store, events, { snapshot, approvals, policy, ...options } = {}) {
  const files = { log: asLog(events), snapshot, approvals: approvals && JSON.stringify({ approvals }), policy };
  const given = Object.entries(files).filter(([, content]) => content !== undefined);
  const folder = scratchFolder(Object.fromEntries(given));
  const { log, ...paths } = Object.fromEntries(given.map(([name]) => [name, join(folder, name)]));
  const results = [];
  for await (const report of investigateLogs({ logs: [log], store, ...paths, ...options })) {
    if (report.type === 'error') throw report.error;
    if (report.type === 'result') results.push(report.result);
  }
  return results;
}

async function opened(location) {
  const store = await openStore(location);
  onTestFinished(() => store.close());
  return store;
}

async function exported(store) {
  let text = '';
  await exportStore(store, async (part) => void (text += part));
  return text;
}

const allResults = async (store, filter = {}) => (await listResults(store, filter, { limit: 500 })).items;

function started(objects) {
  const cluster = new LoggedCluster(objects);
  return { cluster, snapshot: cluster.snapshot() };
}

function obedientPlanner() {
  return {
    provenance: 'test/obedient',
    chooseAction: vi.fn(({ missing_evidence: [next] }) =>
      next ? { type: 'tool_request', ...next } : { type: 'finish' },
    ),
    produceResult: ({ evidence }) => ({
      status: 'confirmed_suspicious',
      risk: 'high',
      summary: 'It looks bad.',
      findings: [{ claim: 'All of it.', evidence_ids: evidence.map((item) => item.evidence.evidence_id) }],
      missing_evidence: [],
      recommended_next_actions: [],
    }),
  };
}

describeStores('the pipeline', (newStore) => {
  test('a second run prints the saved results and makes no call', async () => {
    const [store, { cluster, snapshot }, planner] = [await newStore(), started(), obedientPlanner()];
    const events = [cluster.put(admin)];
    const first = await run(store, events, { snapshot, planner });
    expect(planner.chooseAction).toHaveBeenCalled();
    planner.chooseAction.mockClear();
    expect(await run(store, [...events, ...events], { snapshot, planner })).toEqual(first);
    expect(planner.chooseAction).not.toHaveBeenCalled();
  });

  test('a reused auditID hides nothing', async () => {
    const [store, { cluster, snapshot }] = [await newStore(), started()];
    const events = [harmless, admin].map((object) => ({ ...cluster.put(object), auditID: 'chosen' }));
    expect(statuses(await run(store, events, { snapshot }))).toEqual(['likely_benign 1', 'confirmed_suspicious 1']);
    await expect(readInvestigation(store, 'chosen')).rejects.toThrow('more than one investigation');
  });

  test('a late write revises only what it affects, and the earlier revision is kept', async () => {
    const [store, { cluster, snapshot }] = [await newStore(), started([harmless])];
    const [late, bound, unrelated] = [dangerous, readerBinding, admin].map((object) => cluster.put(object));
    const [before] = await run(store, [bound, unrelated], { snapshot });
    const after = await run(store, [late]);
    expect(statuses([before, ...after])).toEqual(['likely_benign 1', 'likely_benign 1', 'confirmed_suspicious 2']);
    expect(after[1]).toMatchObject({ investigation_id: before.investigation_id, cause: 'history' });
    const earlier = await readInvestigation(store, before.investigation_id.slice(0, 12), 1);
    expect(earlier.result).toEqual({ ...before, current: false });
    expect(earlier.revisions.map(({ current }) => current)).toEqual([false, true]);
    expect((await readInvestigation(store, unrelated.auditID)).revisions).toHaveLength(1);
  });

  test('a late approval revises its own change, and stays in the store', async () => {
    const [store, { cluster, snapshot }] = [await newStore(), started([dangerous])];
    const events = [cluster.put(admin), cluster.put(readerBinding)];
    await run(store, events, { snapshot });
    const revised = await run(store, events, { approvals: [approvalOf(admin)] });
    expect(statuses(revised)).toEqual(['likely_benign 2', 'confirmed_suspicious 1']);
    expect(await run(store, events)).toEqual(revised);
  });

  test('a new policy version gives a new id, and one result stays current', async () => {
    const [store, { cluster, snapshot }] = [await newStore(), started()];
    const events = [cluster.put(admin)];
    const [first] = await run(store, events, { snapshot });
    const [second] = await run(store, events, { policy: 'policy_version: tight\nmax_tool_calls: 1' });
    expect(second).toMatchObject({ status: 'inconclusive', revision: 2, cause: 'terms' });
    expect(second.investigation_id).not.toBe(first.investigation_id);
    expect(await allResults(await opened(store))).toEqual([second]);
  });

  test('a failed investigation is run again only on request', async () => {
    const [store, { cluster, snapshot }, planner] = [await newStore(), started(), obedientPlanner()];
    const events = [cluster.put(admin)];
    planner.chooseAction.mockRejectedValueOnce(new Error('no answer'));
    await run(store, events, { snapshot, planner });
    expect(statuses(await run(store, events, { planner }))).toEqual(['investigation_failed 1']);
    expect(statuses(await run(store, events, { planner, retry: true }))).toEqual(['confirmed_suspicious 2']);
  });

  test('repeated and shuffled deliveries end in the results of a quiet run', async () => {
    const [location, { snapshot, events }] = [await newStore(), randomHistory(11, 60)];
    const quiet = await run(undefined, events, { snapshot });
    expect(new Set(quiet.map(({ status }) => status))).toEqual(new Set(['likely_benign', 'confirmed_suspicious']));
    for (const queue = shuffled([...events, ...events], 5); queue.length > 0;) {
      await run(location, queue.splice(0, 20), { snapshot });
    }
    const store = await opened(location);
    expect(verdictsOf(await allResults(store))).toEqual(verdictsOf(quiet));
    expect((await verifyStore(store)).problems).toEqual([]);
  });

  test('use and revocation show up later without a new revision, however often they are sent', async () => {
    const [store, { cluster, snapshot }] = [await newStore(), started([dangerous])];
    const read = () =>
      cluster.request('bo', 'get', { resource: 'secrets', namespace: 'shop', name: 'db' }, ['shoppers']);
    const [early, grant, ...later] = [
      read(),
      cluster.put(readerBinding),
      read(),
      read(),
      cluster.remove(readerBinding),
      read(),
    ];
    await run(store, [early, grant], { snapshot });
    await run(store, later);
    await run(store, later.slice(1));
    expect((await readInvestigation(store, grant.auditID)).result).toMatchObject({
      revision: 1,
      use: [{ user: 'bo', request: 'get secrets shop/db', count: 2 }],
      revoked: [{ subject: 'Group:shoppers', event_id: later[2].auditID }],
      members: { 'Group:shoppers': ['bo'] },
      follow_up_complete: true,
    });
  });

  test('use is found both before and after its rows are sorted by user, and endless repeats are not kept', async () => {
    const [location, { cluster, snapshot }] = [await newStore(), started()];
    await run(location, [cluster.put(admin)], { snapshot });
    const store = await opened(location);
    const intake = new Intake(store);
    for (const [name, times] of [
      ['sorted', 1],
      ['mixed', 2],
      ['polled', 100],
    ]) {
      const reads = Array.from({ length: times }, () =>
        cluster.request('ann', 'get', { resource: 'secrets', namespace: 'shop', name }),
      );
      await intake.save([{ cluster: 'default', ...(await readAuditBody(Buffer.from(asLog(reads)), 'body')) }]);
    }
    const counts = async () => (await allResults(store))[0].use.map(({ count }) => count);
    expect(await counts()).toEqual([1, 2, 20]);
    await sortByUser(store.db, 'default', []);
    expect(await counts()).toEqual([1, 2, 20]);
  });

  test('each cluster has its own history', async () => {
    const store = await newStore();
    const [one, other] = [started([dangerous]), started([harmless])];
    const event = one.cluster.put(readerBinding);
    const [first] = await run(store, [event], { snapshot: one.snapshot, cluster: 'one' });
    const [second] = await run(store, [event], { snapshot: other.snapshot, cluster: 'other' });
    expect(statuses([first, second])).toEqual(['confirmed_suspicious 1', 'likely_benign 1']);
  });

  test('a late snapshot resolves what was unknown, and a newer one leaves results standing', async () => {
    const [store, { cluster, snapshot }] = [await newStore(), started([dangerous])];
    const events = [cluster.put(admin)];
    expect(statuses(await run(store, events))).toEqual(['insufficient_evidence 1']);
    expect(statuses(await run(store, events, { snapshot }))).toEqual(['confirmed_suspicious 2']);
    const newer = cluster.snapshot();
    const results = await run(store, [...events, cluster.put(readerBinding)], { snapshot: newer });
    expect(statuses(results)).toEqual(['confirmed_suspicious 2', 'confirmed_suspicious 1']);
  });

  test('the state at a past time', async () => {
    const [store, { cluster, snapshot }] = [await newStore(), started()];
    await run(store, [cluster.put(admin), cluster.remove(admin)], { snapshot });
    const heldAt = async (at) =>
      (await stateAt({ store, cluster: 'default', at })).rbac.get('ClusterRoleBinding/ann-admin');
    expect(await heldAt('2026-03-02T09:00:00Z')).toBeUndefined();
    expect(await heldAt('2026-03-02T09:00:01.5Z')).toMatchObject({ subjects: ['User:ann'] });
    expect(await heldAt(undefined)).toBeUndefined();
    expect(await stateAt({ store, cluster: 'unheard-of' })).toBeUndefined();
  });

  test('a lease that runs out is taken over, with its budget still spent', async () => {
    const [store, { cluster, snapshot }] = [await opened(await newStore()), started()];
    const batch = await readAuditBody(Buffer.from(asLog([cluster.put(admin)])), 'body');
    const historian = new Historian(store);
    await historian.configure('default', { snapshot: parseSnapshot(snapshot, 'snapshot') });
    await new Intake(store).save([{ cluster: 'default', ...batch }]);
    await historian.advance('default');

    const stalling = obedientPlanner();
    let resume;
    stalling.produceResult = (context) =>
      new Promise((resolve) => (resume = () => resolve(obedientPlanner().produceResult(context))));
    const [first, second] = [stalling, obedientPlanner()].map(
      (planner) => new Investigator(store, { planner, leaseSeconds: 600 }),
    );
    const stalled = first.investigate('default', await first.claim('default'));
    await vi.waitUntil(() => resume, 60_000);
    expect(await second.claim('default')).toEqual([]);

    await store.db.updateTable('investigations').set({ lease_until: 1 }).execute();
    expect(await second.investigate('default', await second.claim('default'))).toHaveLength(1);
    resume();
    expect(await stalled).toEqual([]);
    const [result] = await allResults(store);
    expect(result.budget_usage).toMatchObject({ model_calls: 6 + 2, tool_calls: 4 });
    expect(await verifyStore(store)).toMatchObject({ investigations: 1, problems: [] });
  });

  test('a case that cannot be run does not hold up the rest', async () => {
    const [store, { cluster }] = [await opened(await newStore()), started()];
    const batch = await readAuditBody(Buffer.from(asLog([cluster.put(harmless), cluster.put(admin)])), 'body');
    await new Intake(store).save([{ cluster: 'default', ...batch }]);
    await new Historian(store).advance('default');
    await store.db.updateTable('investigations').set({ case_file: '{' }).where('kind', '=', 'Role').execute();
    const investigator = new Investigator(store, {});
    await expect(investigator.investigate('default', await investigator.claim('default'))).rejects.toThrow();
    expect(await allResults(store)).toMatchObject([{ resource: { name: 'ann-admin' } }]);
  });

  test('secrets are masked in the store, and masked names stay apart', async () => {
    const [one, other] = [fakeSecret.githubToken(), `${fakeSecret.githubToken().slice(0, -2)}zQ`];
    const [location, { cluster, snapshot }] = [
      await newStore(),
      started([binding('old', 'ClusterRole/admin', [`User:${one}`])]),
    ];
    const grant = cluster.put(binding('new', 'ClusterRole/admin', [`User:${other}`]), {
      user: { username: one, groups: [one] },
    });
    const use = cluster.request(other, 'get', { resource: 'secrets', namespace: 'shop', name: one });
    const [result] = await run(location, [grant, use], { snapshot, approvals: [approvalOf(harmless, { id: one })] });
    expect(result).toMatchObject({ status: 'confirmed_suspicious', use: [{ count: 1 }] });
    const text = await exported(await opened(location));
    for (const secret of [one, other]) expect(text).not.toContain(secret.slice(4, 20));
  });

  test('hostile names are stored as text', async () => {
    const [store, { cluster, snapshot }] = [await newStore(), started()];
    const name = `'; drop table writes; --\u0000\ud800%_${'語'.repeat(5000)}`;
    const event = cluster.put(binding(name, 'ClusterRole/admin', [`User:${name}`]), {
      user: { username: name, groups: [name] },
    });
    const use = cluster.request(name, 'get', { resource: 'secrets', namespace: 'shop', name: 'db' });
    const [result] = await run(store, [{ ...event, auditID: name }, use], { snapshot });
    expect(result).toMatchObject({ status: 'confirmed_suspicious', resource: { name }, use: [{ count: 1 }] });
  });

  test('filters, pages and the timeline', async () => {
    const [location, { snapshot, events }] = [await newStore(), randomHistory(2, 40)];
    const results = await run(location, events, { snapshot });
    const store = await opened(location);
    const paged = [];
    for (let cursor; cursor !== null;) {
      const { items, next } = await listResults(store, {}, { limit: 7, cursor });
      paged.push(...items);
      cursor = next;
    }
    expect(paged).toEqual(results.toReversed());
    const suspicious = paged.filter(({ status }) => status === 'confirmed_suspicious');
    expect(await allResults(store, { status: ['confirmed_suspicious'] })).toEqual(suspicious);
    expect(await allResults(store, { kind: 'Role', namespace: 'shop' })).toEqual(
      paged.filter(({ resource }) => resource.kind === 'Role' && resource.namespace === 'shop'),
    );
    expect(await allResults(store, { search: 'BINDING-3' })).toEqual(
      paged.filter(({ resource }) => resource.name === 'binding-3'),
    );
    expect(await allResults(store, { search: '%' })).toEqual([]);
    expect(await allResults(store, { since: new Date(paged[4].at), until: new Date(paged[0].at) })).toEqual(
      paged.slice(1, 5),
    );
    expect(await countByStatus(store.db)).toEqual({
      confirmed_suspicious: suspicious.length,
      likely_benign: 40 - suspicious.length,
    });
    const { buckets } = await timelineOf(store.db, {}, 4);
    expect(buckets.map(({ counts }) => Object.values(counts).reduce((sum, count) => sum + count))).toEqual([
      10, 10, 10, 10,
    ]);
  });

  test('pruning keeps the state, the later results and a whole journal', async () => {
    const [location, { snapshot, events }] = [await newStore(), randomHistory(4, 60)];
    const quiet = await run(undefined, events, { snapshot });
    await run(location, events.slice(0, 40), { snapshot });
    const store = await opened(location);
    const { evidence } = await verifyStore(store);
    expect(await pruneStore(store, new Date(events[30].requestReceivedTimestamp))).toBe(30);
    expect((await verifyStore(store)).evidence).toBeLessThan(evidence);
    await run(location, events.slice(40), { snapshot });
    expect(verdictsOf(await allResults(store))).toEqual(verdictsOf(quiet.slice(30)));
    expect(await verifyStore(store)).toMatchObject({ investigations: 30, problems: [] });
    await expect(run(location, events.slice(0, 1))).rejects.toThrow('pruned');
    await expect(stateAt({ store, cluster: 'default', at: events[0].stageTimestamp })).rejects.toThrow('starts at');
  });

  test('pruning does not make an unknown object known', async () => {
    const [location, { cluster, snapshot }] = [await newStore(), started([harmless])];
    const bodiless = cluster.put(dangerous, { level: 'Metadata', requestObject: undefined, responseObject: undefined });
    await run(location, [bodiless], { snapshot });
    const bound = cluster.put(readerBinding);
    await pruneStore(await opened(location), new Date(bound.requestReceivedTimestamp));
    expect(statuses(await run(location, [bound]))).toEqual(['insufficient_evidence 1']);
  });

  test.each([
    ['an edited verdict', (db) => db.updateTable('investigations').set({ status: 'likely_benign' }), 'edited since'],
    ['a removed result', (db) => db.deleteFrom('investigations'), 'has been removed'],
    ['a result hidden from the list', (db) => db.updateTable('investigations').set({ is_current: 0 }), 'current'],
    ['edited evidence', (db) => db.updateTable('evidence').set({ body: '{}' }), 'does not match its hash'],
    ['removed evidence', (db) => db.deleteFrom('evidence'), 'its evidence'],
    ['a removed journal entry', (db) => db.deleteFrom('journal').where('sequence', '=', 1), 'entry 1 is missing'],
    ['an edited journal entry', (db) => db.updateTable('journal').set({ entry: '7' }), 'has been edited'],
  ])('verify finds %s', async (_damage, damage, problem) => {
    const [location, { cluster, snapshot }] = [await newStore(), started()];
    await run(location, [cluster.put(admin), cluster.put(harmless)], { snapshot });
    const store = await opened(location);
    await damage(store.db).execute();
    expect(JSON.stringify((await verifyStore(store)).problems)).toContain(problem);
  });

  test('an embedded store moves here whole, and its history goes on', async () => {
    const { snapshot, events } = randomHistory(6, 250);
    const [from, to] = [join(scratchFolder(), 'store'), await newStore()];
    await run(from, events.slice(0, 240), { snapshot });
    const lines = (await exported(await opened(from))).split('\n');
    const store = await opened(to);
    await expect(importStore(store, lines.slice(0, -2), 'export')).rejects.toThrow('cut off');
    await expect(importStore(store, lines.toSpliced(5, 1), 'export')).rejects.toThrow('do not match');
    await importStore(store, lines, 'export');
    await expect(importStore(store, lines, 'export')).rejects.toThrow('not empty');
    expect(await verifyStore(store)).toMatchObject({ investigations: 240, problems: [] });
    for (const location of [from, to]) await run(location, events.slice(240));
    expect(verdictsOf(await allResults(store))).toEqual(verdictsOf(await allResults(await opened(from))));
  });

  test('two processes may create the schema at once, and a newer store is refused', async () => {
    const location = await newStore();
    const stores = location.startsWith('postgres')
      ? await Promise.all([opened(location), opened(location)])
      : [await opened(location)];
    await stores[0].db.updateTable('store_format').set({ version: 99 }).execute();
    const before = await exported(stores[0]);
    await expect(openStore(location)).rejects.toThrow('newer release');
    expect(await exported(stores[0])).toBe(before);
  });
});
