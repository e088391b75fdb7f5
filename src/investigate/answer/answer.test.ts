import picocolors from 'picocolors';
import { describe, expect, test } from 'vitest';
import { asLines, eventMaker } from '../../../test/support/audit-events.js';
import { awsAuth, binding, role, rule, snapshotOf } from '../../../test/support/rbac-objects.js';
import { parseApprovals } from '../approvals/read-approvals.js';
import { parseSnapshot } from '../cluster/snapshot.js';
import { ClusterState } from '../cluster/state.js';
import { LogParser } from '../sources/log-parser.js';
import { answerFor } from './answer.js';
import { followUpOf } from './follow-up.js';
import { answerText } from './text.js';

const { request, write } = eventMaker();
const [SUSPICIOUS, BENIGN, UNRESOLVED] = ['confirmed_suspicious', 'likely_benign', 'insufficient_evidence'];
const stateOf = (snapshot) =>
  new ClusterState(snapshot ? parseSnapshot(JSON.stringify(snapshot), 'snapshot') : undefined);

function investigate(events, { objects = [], snapshot = snapshotOf(...objects), approvals = [], ...context } = {}) {
  const batch = new LogParser('log').readWhole(asLines(events));
  const state = stateOf(snapshot);
  const changes = batch.writes.map((one) => state.apply(one));
  const terms = {
    cluster: 'acme/europe/prod',
    approvals: parseApprovals(JSON.stringify(approvals), 'a.json').approvals,
    ...context,
  };
  return changes.map((change, index) => ({
    ...answerFor(change, terms),
    ...followUpOf(change, { ...batch, later: changes.slice(index + 1) }),
  }));
}

const statuses = (...args) => investigate(...args).map(({ status }) => status);
const edit = binding('shop/oncall', 'ClusterRole/edit', ['User:ana']);
const approval = {
  id: 'CHG-1',
  approved: true,
  approver: 'lead',
  resource: 'RoleBinding/shop/oncall',
  not_before: '2026-03-02',
  not_after: '2026-03-02',
};
const noBodies = { level: 'Metadata', requestObject: undefined, responseObject: undefined };

describe('approvals', () => {
  const grant = write('admin', 'create', edit, { impersonatedUser: { username: 'owner' } });

  test('one that fits covers the change', () => {
    const exact = { ...approval, clusters: ['prod'], role: 'ClusterRole/edit', subjects: ['User:ana'] };
    const [answer] = investigate([grant], {
      approvals: [{ ...approval, id: 'CHG-0', approved: false }, exact],
      severalClusters: true,
    });
    expect(answer).toMatchObject({ status: BENIGN, approval: { outcome: 'approved', record: { id: 'CHG-1' } } });
  });

  test.each([
    [{ approved: false }, 'it was not approved'],
    [{ approver: 'Admin' }, 'its approver, Admin, is the actor'],
    [{ approver: ['lead', 'User:owner'] }, 'is the user who was impersonated'],
    [{ resource: 'RoleBinding/ops/oncall' }, 'it is for RoleBinding/ops/oncall'],
    [{ not_before: '2026-03-02 23:00' }, 'it starts only at 2026-03-02T23:00:00Z'],
    [{ not_after: '2026-03-02 09:00' }, 'it expired at 2026-03-02T09:00:00Z'],
    [{ clusters: ['rod'] }, 'this cluster is acme/europe/prod'],
    [{ role: 'Role/edit' }, 'it is for the role Role/edit'],
    [{ subjects: [] }, 'it does not list User:ana'],
    [
      { gains: [{ subject: 'User:ana', capability: 'pod-exec', scope: 'shop' }] },
      'it does not list read-secrets for User:ana in shop',
    ],
  ])('%j does not', (difference, reason) => {
    const [answer] = investigate([grant], { approvals: [{ ...approval, ...difference }] });
    expect(answer).toMatchObject({ status: SUSPICIOUS, summary: expect.stringContaining(reason) });
    expect(answer.approval.mismatches).toHaveLength(1);
  });

  test('with several clusters it must name one', () => {
    expect(statuses([grant], { approvals: [approval], severalClusters: true })).toEqual([SUSPICIOUS]);
  });

  test('an unreadable one leaves only its own object unresolved', () => {
    const other = write('admin', 'create', binding('ops/other', 'ClusterRole/edit', ['User:ana']));
    expect(statuses([grant, other], { approvals: [{ ...approval, not_before: '03/02/2026' }] })).toEqual([
      UNRESOLVED,
      SUSPICIOUS,
    ]);
  });
});

describe('a trusted actor', () => {
  const gitops = 'system:serviceaccount:argo:sync';
  const trusted = [{ actor: 'ServiceAccount:argo/sync', namespaces: ['team-*'], capabilities: ['read-secrets'] }];
  const objects = [role('secrets', [rule('get', 'secrets')])];

  test.each([
    [gitops, 'team-a/b', 'secrets', {}, BENIGN],
    [gitops, 'shop/b', 'secrets', {}, SUSPICIOUS],
    [gitops, 'b', 'secrets', {}, SUSPICIOUS],
    [gitops, 'team-a/b', 'edit', {}, SUSPICIOUS],
    ['ana', 'team-a/b', 'secrets', { impersonatedUser: { username: gitops } }, SUSPICIOUS],
  ])('%s binding %s to %s %j', (actor, path, name, options, status) => {
    expect(
      statuses([write(actor, 'create', binding(path, `ClusterRole/${name}`, ['User:ana']), options)], {
        objects,
        trusted,
      }),
    ).toEqual([status]);
  });
});

describe('missing evidence is never benign', () => {
  const harmless = role('shop/r', [rule('get', 'pods')]);
  const unresolved = (remedy) => ({
    status: UNRESOLVED,
    gained: [],
    recommended_next_actions: [expect.stringContaining(remedy)],
  });

  test('no bodies', () => {
    expect(investigate([write('ana', 'create', edit, noBodies)])).toMatchObject([unresolved('bollard audit-policy')]);
    expect(statuses([write('ana', 'delete', edit, noBodies)], { objects: [edit] })).toEqual([UNRESOLVED]);
  });

  test('bodies cut for their size', () => {
    const [answer] = investigate([write('ana', 'patch', harmless, { responseObject: 'skipped-too-big-size-object' })], {
      objects: [harmless],
    });
    expect(answer.missing_evidence).toEqual([expect.stringContaining('cut for their size')]);
  });

  test('a request alone is enough for a create, but not for a patch', () => {
    const atRequest = { level: 'Request', responseObject: undefined };
    expect(statuses([write('ana', 'create', edit, atRequest), write('ana', 'patch', edit, atRequest)])).toEqual([
      SUSPICIOUS,
      UNRESOLVED,
    ]);
  });

  test('no snapshot, though what may have been gained is shown', () => {
    const [answer] = investigate([write('ana', 'create', edit)], { snapshot: null });
    expect(answer).toMatchObject({
      ...unresolved('--snapshot'),
      summary: expect.stringContaining('User:ana may now read secrets'),
    });
  });

  test('a patch of an object that the history lacks', () => {
    expect(investigate([write('ana', 'patch', edit)])).toMatchObject([unresolved('Add the logs')]);
  });

  test('a snapshot taken after the write', () => {
    const event = write('ana', 'create', edit);
    expect(investigate([event], { objects: [event.responseObject] })).toMatchObject([
      unresolved('before the log starts'),
    ]);
  });

  test('a snapshot without the built-in roles', () => {
    expect(statuses([write('ana', 'create', edit)], { snapshot: { items: [harmless] } })).toEqual([UNRESOLVED]);
  });

  test('an unknown role or binding taints what depends on it, until it is seen whole', () => {
    const bind = (name) => binding(`shop/${name}`, 'Role/r', [`User:${name}`]);
    const events = [
      write('ana', 'create', harmless, noBodies),
      write('ana', 'create', bind('a')),
      write('ana', 'update', harmless),
      write('ana', 'create', bind('b')),
      write('ana', 'create', binding('ops/c', 'Role/r', []), noBodies),
      write('ana', 'create', role('ops/r', [rule('get', 'secrets')])),
    ];
    expect(statuses(events)).toEqual([UNRESOLVED, UNRESOLVED, UNRESOLVED, BENIGN, UNRESOLVED, UNRESOLVED]);
  });
});

describe('deletes', () => {
  const again = binding('shop/again', 'ClusterRole/edit', ['User:ana']);

  test('a finalizer keeps the access until it is lifted', () => {
    const deleted = (finalizers) => ({
      responseObject: { ...edit, metadata: { ...edit.metadata, deletionTimestamp: 'now', finalizers } },
    });
    const events = [write('ana', 'delete', edit, deleted(['hold'])), write('ana', 'patch', edit, deleted([]))];
    expect(investigate(events, { objects: [edit] }).map(({ removed }) => removed)).toEqual([
      [],
      ['RoleBinding/shop/oncall'],
    ]);
  });

  test('a deletecollection with no response goes by its selector', () => {
    const labelled = { ...again, metadata: { ...again.metadata, labels: { ttl: 'short' } } };
    const options = { level: 'Request', responseObject: undefined, query: '?labelSelector=ttl+in+(short%2Cnone)' };
    const event = write('ana', 'deletecollection', { kind: 'RoleBinding', metadata: { namespace: 'shop' } }, options);
    expect(investigate([event], { objects: [edit, labelled] })).toMatchObject([
      { status: BENIGN, removed: ['RoleBinding/shop/again'], lost: [] },
    ]);
  });

  test('undoing every write leaves the state as it was', () => {
    const events = [
      write('ana', 'create', again),
      write('ana', 'delete', edit),
      write('ana', 'patch', again, noBodies),
      write('ana', 'create', awsAuth([])),
    ];
    const state = stateOf(snapshotOf(edit));
    const contents = () => [new Set(state.snapshot().objects), state.snapshot().mappings, state.unknownObjects()];
    const before = contents();
    const steps = new LogParser('log').readWhole(asLines(events)).writes.map((one) => state.applyUndoably(one));
    expect(contents()).not.toEqual(before);
    for (const { undo } of steps.reverse()) undo();
    expect(contents()).toEqual(before);
  });
});

test("the control plane's names excuse nothing that it would not do", () => {
  const view = snapshotOf().items.find(({ metadata }) => metadata.name === 'view');
  const events = [
    write('system:serviceaccount:kube-system:clusterrole-aggregation-controller', 'patch', {
      ...view,
      rules: [rule('get', 'secrets')],
    }),
    write(
      'system:apiserver',
      'update',
      binding('cluster-admin', 'ClusterRole/cluster-admin', ['Group:system:masters', 'User:eve']),
    ),
  ];
  const answers = investigate(events, { objects: [binding('viewers', 'ClusterRole/view', ['Group:dev'])] });
  expect(answers).toMatchObject(events.map(() => ({ status: SUSPICIOUS, control_plane: undefined })));
});

describe('a restart that restores the defaults', () => {
  const original = (kind, name) => snapshotOf().items.find((item) => item.kind === kind && item.metadata.name === name);
  const admin = original('ClusterRole', 'cluster-admin');
  const emptied = () => write('eve', 'update', { ...admin, rules: [] });
  const restored = (object, verb = 'update') => write('system:apiserver', verb, object);
  const toEve = () => write('eve', 'create', binding('eve', 'ClusterRole/cluster-admin', ['User:eve']));

  test('raises no alarm for access that comes back', () => {
    const objects = [binding('ops', 'ClusterRole/cluster-admin', ['Group:ops'])];
    const answers = investigate([toEve(), emptied(), restored(admin)], { objects });
    expect(answers.at(-1)).toMatchObject({ status: BENIGN, control_plane: 'bootstrap' });
    expect(new Set(answers.at(-1).gained.map(({ subject }) => subject))).toEqual(new Set(['Group:ops', 'User:eve']));
  });

  test('is suspicious when the role was bound while it was empty', () => {
    expect(statuses([emptied(), toEve(), restored(admin)])).toEqual([BENIGN, BENIGN, SUSPICIOUS]);
  });

  test('is suspicious when the role was widened while it was unbound', () => {
    const everyone = original('ClusterRoleBinding', 'system:basic-user');
    const widened = { ...original('ClusterRole', 'system:basic-user'), rules: [rule('get', 'secrets')] };
    const events = [write('eve', 'delete', everyone), write('eve', 'update', widened), restored(everyone, 'create')];
    expect(statuses(events)).toEqual([BENIGN, BENIGN, SUSPICIOUS]);
  });
});

describe('writes that are answered out of turn', () => {
  const harmless = role('shop/r', [rule('get', 'pods')]);
  const dangerous = role('shop/r', [rule('get', 'secrets')]);
  const bound = (uid) => binding('shop/b', 'Role/r', ['User:ana'], { uid });
  const deleted = (uid) => write('ops', 'delete', bound(uid), { responseObject: { kind: 'Status', details: { uid } } });
  const atOnce = (...events) => events.map((event) => ({ ...event, stageTimestamp: events[0].stageTimestamp }));

  test('the delete of a replaced binding leaves its successor', () => {
    const events = [...atOnce(write('ops', 'create', bound('new')), deleted('old')), write('eve', 'update', dangerous)];
    expect(statuses(events, { objects: [harmless, bound('old')] })).toEqual([BENIGN, BENIGN, SUSPICIOUS]);
  });

  test('a binding whose delete came first does not stay', () => {
    const again = binding('shop/again', 'Role/r', ['User:ana']);
    const events = [...atOnce(deleted('one'), write('ops', 'create', bound('one'))), write('eve', 'create', again)];
    expect(statuses(events, { objects: [dangerous] })).toEqual([BENIGN, SUSPICIOUS, SUSPICIOUS]);
  });

  test('a write that changed nothing does not bring an old version back', () => {
    const widened = write('eve', 'update', dangerous);
    const narrowed = write('ops', 'update', harmless);
    const echo = write('gitops', 'patch', dangerous, { responseObject: widened.responseObject });
    const events = [widened, narrowed, echo, write('eve', 'update', dangerous)];
    expect(statuses(events, { objects: [harmless, bound('one')] })).toEqual([SUSPICIOUS, BENIGN, BENIGN, SUSPICIOUS]);
  });
});

test('a write on which etcd timed out may have been stored', () => {
  const failure = (message) => write('eve', 'create', edit, { code: 500, responseStatus: { code: 500, message } });
  const events = [failure('failed calling webhook'), failure('etcdserver: request timed out')];
  expect(statuses(events)).toEqual([BENIGN, UNRESOLVED]);
});

describe('EKS', () => {
  const [dev, ops] = ['dev', 'ops'].map((name) => `arn:aws:iam::111122223333:role/${name}`);
  const user = {
    username: 'kubernetes-admin',
    extra: { arn: ['arn:aws:sts::111122223333:assumed-role/ops/ana@example.com'], canonicalArn: [ops] },
  };
  const mapped = (groups) => awsAuth([{ rolearn: dev, username: 'dev:{{SessionName}}', groups }]);
  const promote = write('', 'update', mapped(['system:masters']), { user });
  const ticket = { ...approval, resource: 'ConfigMap/kube-system/aws-auth', subjects: [dev] };

  test('a write to aws-auth is a change of access', () => {
    const [answer] = investigate([promote], { objects: [mapped([])] });
    expect(answer).toMatchObject({ status: SUSPICIOUS, not_shown: [expect.stringContaining('access entries')] });
    expect(answer.summary).toContain(
      `ana@example.com (as kubernetes-admin) changed ConfigMap/kube-system/aws-auth, so IAM:${dev} can now do anything`,
    );
  });

  test('a mapping gives what its groups are bound to', () => {
    const objects = [mapped([]), binding('shop/b', 'ClusterRole/edit', ['Group:dev'])];
    const answers = investigate(
      [write('ana', 'update', mapped(['viewers'])), write('ana', 'update', mapped(['dev']))],
      { objects },
    );
    expect(answers.map(({ gained }) => gained[0]?.via)).toEqual([
      undefined,
      'ConfigMap/kube-system/aws-auth → Group:dev → RoleBinding/shop/b → ClusterRole/edit → ClusterRole/system:aggregate-to-edit',
    ]);
  });

  test('its earlier content must be known', () => {
    expect(statuses([promote])).toEqual([UNRESOLVED]);
  });

  test.each([
    ['lead', BENIGN],
    [ops, SUSPICIOUS],
    ['ana@example.com', SUSPICIOUS],
  ])('approved by %s', (approver, status) => {
    expect(statuses([promote], { objects: [mapped([])], approvals: [{ ...ticket, approver }] })).toEqual([status]);
  });
});

test('use counts between the grant and its revocation, in its scope, once for each request', () => {
  const team = binding('shop/team', 'ClusterRole/edit', ['Group:dev']);
  const read = (namespace) => request('bo', 'get', { resource: 'secrets', namespace, name: 'db' }, { groups: ['dev'] });
  const events = [
    read('shop'),
    write('admin', 'create', team),
    read('shop'),
    read('shop'),
    read('ops'),
    write('lead', 'delete', team),
    read('shop'),
  ];
  const [answer] = investigate([...events, events[2]]);
  expect(answer.use).toMatchObject([
    { user: 'bo', capability: 'read-secrets', request: 'get secrets shop/db', count: 2 },
  ]);
  expect(answer.revoked).toMatchObject(answer.gained.map(() => ({ by: 'lead' })));
  expect(answer.members).toEqual({ 'Group:dev': ['bo'] });
});

test('a denied attempt shows what it would have granted, and changes nothing', () => {
  const [denied, real] = investigate([write('eve', 'create', edit, { code: 403 }), write('eve', 'create', edit)]);
  expect(denied).toMatchObject({ applied: false, gained: [], possible: real.gained });
  expect(answerText(denied, picocolors.createColors(false))).toMatch(/^DENIED[^]*Would gain User:ana in shop/);
});

test('a denied attempt with generateName shows it too', () => {
  const nameless = { ...edit, metadata: { namespace: 'shop', generateName: 'debug-' } };
  const [denied] = investigate([write('eve', 'create', nameless, { code: 403 })]);
  expect(denied.summary).toMatch(/RoleBinding\/shop\/debug-\* and was denied.*User:ana could read secrets/);
});

test('a name stays text, in the terminal and in the suggested command', () => {
  const [answer] = investigate([
    write('eve\x1b[2J\nbenign', 'create', binding("x'; id #", 'ClusterRole/edit', ['User:ana'])),
  ]);
  const text = answerText(answer, picocolors.createColors(false));
  expect(text).toContain('eve\\u{1b}[2J benign created');
  expect(text).toContain(`kubectl delete 'clusterrolebinding/x'\\''; id #'`);
});
