import { join } from 'node:path';
import { expect, test } from 'vitest';
import { seededRandom } from '../../bench/harness.js';
import { investigateLogs } from '../../src/investigate/pipeline/index.js';
import { asLines, eventMaker, FORMATS } from '../support/audit-events.js';
import { scratchFolder } from '../support/files.js';
import { binding, role, rule, snapshotOf } from '../support/rbac-objects.js';

const { request, write } = eventMaker();
const [SUSPICIOUS, BENIGN] = ['confirmed_suspicious', 'likely_benign'];
const edit = (name) => binding(`shop/${name}`, 'ClusterRole/edit', ['User:ana']);
const reader = (...resources) => role('shop/reader', [rule('get', resources.join(' '))]);
const applied = role('ops/runner', [rule('create', 'jobs', 'batch')]);
const creation = (event) => {
  event.responseObject.metadata.creationTimestamp = event.requestReceivedTimestamp;
  return event;
};

// Each verdict depends on the writes before it.
const HISTORY = [
  [write('admin', 'create', edit('approved')), BENIGN],
  [write('admin', 'create', edit('twice')), BENIGN],
  [write('admin', 'delete', edit('approved')), BENIGN],
  [write('admin', 'delete', edit('twice'), { requestObject: { dryRun: ['All'] } }), BENIGN],
  [write('admin', 'update', edit('twice')), BENIGN],
  [write('admin', 'delete', edit('twice')), BENIGN],
  [write('eve', 'create', edit('denied'), { code: 403 }), BENIGN],
  [write('eve', 'create', edit('tried'), { query: '?dryRun=All' }), BENIGN],
  [write('eve', 'create', edit('again')), SUSPICIOUS],
  [write('admin', 'create', reader('pods')), BENIGN],
  [write('admin', 'create', binding('shop/readers', 'Role/reader', ['Group:dev'])), BENIGN],
  [write('eve', 'patch', reader('pods', 'secrets')), SUSPICIOUS],
  [write('admin', 'patch', reader('pods')), BENIGN],
  [write('admin', 'create', binding('ops/runner', 'Role/runner', ['ServiceAccount:ops/bot'])), BENIGN],
  [creation(write('eve', 'patch', applied, { code: 201 })), SUSPICIOUS],
  [
    write('eve', 'patch', reader('pods'), { level: 'Metadata', requestObject: undefined, responseObject: undefined }),
    'insufficient_evidence',
  ],
];
const events = [...HISTORY.map(([event]) => event), request('ana', 'get', { resource: 'secrets', namespace: 'shop' })];
const approval = {
  id: 'CHG-1',
  approved: true,
  approver: 'lead',
  resource: 'RoleBinding/shop/approved',
  not_before: '2026-03-02',
  not_after: '2026-03-02',
};

async function verdicts(files) {
  const folder = scratchFolder({
    ...files,
    snapshot: JSON.stringify(snapshotOf()),
    'approvals.json': JSON.stringify(approval),
  });
  const [snapshot, approvals, store] = ['snapshot', 'approvals.json', 'store'].map((name) => join(folder, name));
  const found = [];
  for await (const report of investigateLogs({
    logs: Object.keys(files).map((name) => join(folder, name)),
    snapshot,
    approvals,
    store,
  })) {
    if (report.type === 'error') throw report.error;
    if (report.type === 'result') found.push(report.result);
  }
  return found.map(({ event_id, status, applied, gained, use }) => ({ event_id, status, applied, gained, use }));
}

const native = await verdicts({ log: asLines(events) });

test('the native log gives the expected verdicts', () => {
  expect(native.map(({ event_id, status }) => [event_id, status])).toEqual(
    HISTORY.map(([{ auditID }, status]) => [auditID, status]),
  );
  expect(native.filter(({ use }) => use.length > 0)).toHaveLength(1);
});

test.each(Object.entries(FORMATS))('%s gives the same', async (_, format) => {
  expect(await verdicts({ log: format(events) })).toEqual(native);
});

test.each([1, 2, 3])('so do its events repeated, shuffled and spread over files (seed %i)', async (seed) => {
  const random = seededRandom(seed);
  const shuffled = [...events, ...events]
    .map((event) => [random(), event])
    .sort(([a], [b]) => a - b)
    .map(([, event]) => event);
  expect(
    await verdicts({ one: asLines(shuffled.slice(0, 11)), two: FORMATS['webhook batches'](shuffled.slice(11)) }),
  ).toEqual(native);
});
