import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { binding, role, rule } from '../../test/support/rbac-objects.js';
import { kubectlGrants, manifestGrants } from './rbac-grants.lazy.js';

const admin = stringify(binding('b', 'ClusterRole/cluster-admin', ['User:ana']));
const secrets = stringify(role('shop/r', [rule('get', 'secrets')]));
const kinds = (findings) => findings.map(({ kind }) => kind);

describe('a kubectl command', () => {
  const files = { 'admin.yaml': admin, 'rbac/role.yml': secrets, 'app.yaml': 'kind: Deployment' };
  const context = {
    read: (path) => files[path],
    list: (path) => (path === 'rbac' ? ['role.yml', 'notes.md'] : undefined),
  };

  test.each([
    ['create clusterrolebinding me --clusterrole=cluster-admin --user ana', ['grants']],
    ['--context prod -nshop create rolebinding me --clusterrole edit --serviceaccount=ci:bot', ['grants']],
    ['create rolebinding me --clusterrole=view --group=dev', []],
    ['create rolebinding me --role=custom --user=ana', ['unresolved']],
    ['create clusterrolebinding me --clusterrole=admin --user=ana --dry-run=client -o yaml', []],
    ['create clusterrolebinding me --clusterrole=admin --user=ana --dry-run=none', ['grants']],
    ['create role r --verb=get --resource=secret', []],
    ['apply -f admin.yaml', ['grants']],
    ['auth reconcile --filename=rbac', ['widens']],
    ['apply -f app.yaml', []],
    ['apply -f https://example.com/x.yaml', ['not-evaluated']],
    ['delete -f admin.yaml', []],
    ['set subject clusterrolebinding cluster-admin --user=ana', ['grants']],
    ['patch clusterrole.rbac.authorization.k8s.io/view -p {}', ['unresolved']],
    ['edit -n kube-system cm aws-auth', ['unresolved']],
    ['label clusterrole r rbac.authorization.k8s.io/aggregate-to-view=true', ['unresolved']],
    ['patch deployment web -p {}', []],
    ['get clusterrolebindings', []],
  ])('%s', (command, expected) => {
    expect(kinds(kubectlGrants(command.split(' '), context))).toEqual(expected);
  });

  test('reads stdin, and a dry run that is piped in', () => {
    const pipedFrom = 'create clusterrolebinding me --clusterrole=admin --user=ana --dry-run=client -o yaml'.split(' ');
    for (const input of [{ stdin: admin }, { pipedFrom }])
      expect(kinds(kubectlGrants(['apply', '-f', '-'], { ...context, ...input }))).toEqual(['grants']);
    const withUnread = kubectlGrants(['apply', '-f', '-', '-f', 'absent.yaml'], { ...context, pipedFrom });
    expect(kinds(withUnread)).toEqual(['grants', 'not-evaluated']);
  });
});

describe('changed manifests', () => {
  const bound = stringify(binding('shop/b', 'Role/r', ['Group:dev']));

  test('a widened role grants through a binding in an unchanged file', () => {
    const files = [
      { path: 'role.yaml', before: stringify(role('shop/r', [])), after: `# Reads.\n---\n${secrets}` },
      { path: 'binding.yaml', before: bound, after: bound },
    ];
    expect(manifestGrants(files)).toEqual([
      {
        kind: 'grants',
        file: 'role.yaml',
        line: 3,
        message: 'With Role/shop/r, Group:dev could read secrets in shop.',
      },
    ]);
  });

  test('moving or deleting a file grants nothing', () => {
    expect(
      manifestGrants([
        { path: 'a.yaml', before: admin },
        { path: 'b.yaml', after: admin },
        { path: 'c.yaml', before: secrets },
      ]),
    ).toEqual([]);
  });

  test.each([
    ['a template', 'kind: Role\n{{- if .Values.on }}\nrules: []', ['not-evaluated']],
    ['a mistyped kind', admin.replace('ClusterRoleBinding', 'clusterrolebinding'), ['unresolved']],
    ['broken YAML', 'kind: Role\nrules: [', ['unresolved']],
    [
      'escaped words',
      admin.replace('kind: ClusterRoleB', 'kind: "\\x43lusterRoleB').replace('inding\n', 'inding"\n'),
      ['grants'],
    ],
    ["another group's Role", 'apiVersion: iam.example.com/v1\nkind: Role\nrules: 3', []],
    [
      'aggregation into view',
      stringify(
        role('r', [rule('get', 'secrets')], { labels: { 'rbac.authorization.k8s.io/aggregate-to-view': 'true' } }),
      ),
      ['unresolved'],
    ],
  ])('%s', (_, after, expected) => {
    expect(kinds(manifestGrants([{ path: 'x.yaml', after }]))).toEqual(expected);
  });
});
