import { describe, expect, test } from 'vitest';
import { aggregator, binding, role, rule } from '../../test/support/rbac-objects.js';
import { defaultObjects } from './defaults.js';
import { applyEdits } from './gains.js';
import { objectKey } from './objects.js';
import { Rbac } from './rbac.js';
import { reachOf } from './reach.js';
import { readRbacObject } from './read-object.js';

const read = (object) => readRbacObject(object, { kind: object.kind });
const spell = ({ subject, capability, scope, names }) => [subject, capability, scope, ...(names ?? [])].join(' ');

function change(existing, ...written) {
  const rbac = new Rbac([...defaultObjects(), ...existing.map(read)]);
  const { gained, lost } = applyEdits(rbac, new Map(written.map(read).map((object) => [objectKey(object), object])));
  return { gained: gained.map(spell), lost: lost.map(spell), via: gained[0]?.via, reach: reachOf(rbac, gained) };
}

const grant = (rules, path = 'shop/b', existing = []) =>
  change([role('r', rules), ...existing], binding(path, 'ClusterRole/r', ['User:ana']));

describe('what a binding grants', () => {
  test.each([
    ['secrets of another group', [rule('get', 'secrets', 'vault.example')], []],
    ['a cluster-scoped resource', [rule('get', 'nodes/proxy'), rule('impersonate', 'users')], []],
    ['a subresource of anything', [rule('create', '*/exec')], ['User:ana pod-exec shop']],
    ['one named secret', [rule('get', 'secrets', '', ['tls'])], ['User:ana read-secrets shop secrets/tls']],
    ['a create limited to a name, which never matches', [rule('create', 'pods', '', ['web'])], []],
    ['bind on a harmless role', [rule('bind', 'clusterroles', '*', ['view'])], []],
    [
      'bind on cluster-admin',
      [rule('bind', 'clusterroles', '*', ['cluster-admin'])],
      ['User:ana bind shop clusterroles/cluster-admin'],
    ],
    ['patch on another namespace', [rule('patch', 'namespaces', '', ['other'])], []],
    ['patch on its own namespace', [rule('patch', 'namespaces')], ['User:ana patch-namespaces shop']],
  ])('in a namespace: %s', (_, rules, gained) => {
    expect(grant(rules).gained).toEqual(gained);
  });

  test('what is held across the cluster or through an implied group is no gain', () => {
    const secrets = [rule('get', 'secrets')];
    expect(grant(secrets, 'shop/b', [binding('all', 'ClusterRole/r', ['User:ana'])]).gained).toEqual([]);
    expect(
      grant(secrets, 'shop/b', [binding('shop/all', 'ClusterRole/r', ['Group:system:authenticated'])]).gained,
    ).toEqual([]);
    expect(grant(secrets, 'b', [binding('shop/one', 'ClusterRole/r', ['User:ana'])]).gained).toEqual([
      'User:ana read-secrets cluster',
    ]);
  });

  test('anonymous callers do not hold what signed-in ones do', () => {
    const existing = [
      role('r', [rule('get', 'secrets')]),
      binding('all', 'ClusterRole/r', ['Group:system:authenticated']),
    ];
    expect(change(existing, binding('b', 'ClusterRole/r', ['User:system:anonymous'])).gained).toHaveLength(1);
  });

  test('a service account is one subject under both its names', () => {
    const existing = [binding('ci/a', 'ClusterRole/edit', ['ServiceAccount:ci/bot'])];
    expect(change(existing, binding('ci/b', 'ClusterRole/edit', ['User:system:serviceaccount:ci:bot'])).gained).toEqual(
      [],
    );
  });
});

describe('what a change to a role grants', () => {
  const bound = (rules) => [role('shop/r', rules), binding('shop/b', 'Role/r', ['User:ana'])];

  test('one more name is a gain of that name, and no names a gain of all', () => {
    const existing = bound([rule('get', 'secrets', '', ['a'])]);
    expect(change(existing, role('shop/r', [rule('get', 'secrets', '', ['a', 'b'])])).gained).toEqual([
      'User:ana read-secrets shop secrets/b',
    ]);
    expect(change(existing, role('shop/r', [rule('get', 'secrets')])).gained).toEqual(['User:ana read-secrets shop']);
  });

  test('narrowing is a loss', () => {
    expect(change(bound([rule('get', 'secrets')]), role('shop/r', []))).toMatchObject({
      gained: [],
      lost: ['User:ana read-secrets shop'],
    });
  });

  test('a label grants through a chain of aggregation, even one that loops', () => {
    const existing = [
      aggregator('outer', { into: 'outer' }, { labels: { into: 'inner' } }),
      aggregator('inner', { into: 'inner' }, { labels: { into: 'outer' } }),
      binding('b', 'ClusterRole/outer', ['Group:dev']),
    ];
    expect(change(existing, role('leaf', [rule('list', 'secrets')], { labels: { into: 'inner' } }))).toMatchObject({
      gained: ['Group:dev read-secrets cluster'],
      via: 'ClusterRoleBinding/b → ClusterRole/outer → ClusterRole/leaf',
    });
  });

  test('rules written straight into an aggregated role count', () => {
    const existing = [aggregator('mix', { into: 'mix' }), binding('b', 'ClusterRole/mix', ['Group:dev'])];
    expect(change(existing, { ...existing[0], rules: [rule('get', 'secrets')] }).gained).toHaveLength(1);
  });
});

describe('the shortest path to cluster-admin', () => {
  const admin = (subject) => binding(`admin-${subject.length}`, 'ClusterRole/cluster-admin', [subject]);
  const hop = binding('ops/hop', 'ClusterRole/edit', ['ServiceAccount:shop/app']);
  const path = (...args) => grant(...args).reach[0]?.steps.map(({ capability, becomes }) => `${capability} ${becomes}`);

  test('leads through service accounts in other namespaces', () => {
    expect(path([rule('create', 'pods')], 'shop/b', [hop, admin('ServiceAccount:ops/root')])).toEqual([
      'create-workloads ServiceAccount:shop/app',
      'impersonate ServiceAccount:ops/root',
      'wildcard cluster-admin',
    ]);
  });

  test('is the shorter of two', () => {
    const existing = [hop, admin('ServiceAccount:ops/root'), admin('ServiceAccount:shop/zeta')];
    expect(path([rule('get', 'secrets')], 'shop/b', existing)).toEqual([
      'read-secrets ServiceAccount:shop/zeta',
      'wildcard cluster-admin',
    ]);
  });

  test('keeps to the accounts that a rule names', () => {
    const existing = [admin('ServiceAccount:shop/root')];
    expect(path([rule('create', 'serviceaccounts/token', '', ['app'])], 'shop/b', existing)).toBeUndefined();
    expect(path([rule('create', 'serviceaccounts/token', '', ['root'])], 'shop/b', existing)).toHaveLength(2);
  });

  test('is one step for impersonating system:masters', () => {
    expect(path([rule('impersonate', 'groups', '', ['system:masters'])], 'b')).toEqual(['impersonate cluster-admin']);
  });

  test('does not exist where no account is privileged', () => {
    expect(path([rule('create', 'pods')], 'shop/b', [hop])).toBeUndefined();
  });
});
