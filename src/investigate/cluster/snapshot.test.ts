import { dump } from 'js-yaml';
import { expect, test } from 'vitest';
import { awsAuth, binding, role, rule } from '../../../test/support/rbac-objects.js';
import { parseSnapshot } from './snapshot.js';

const json = JSON.stringify;
const items = JSON.parse(json([role('shop/r', [rule('get', 'secrets')]), binding('shop/b', 'Role/r', ['User:ana'])]));
const expected = parseSnapshot(json({ kind: 'List', items }), 's');

test.each([
  ['a YAML list', dump({ items, kind: 'List' })],
  ['YAML documents', items.map((item) => dump(item)).join('---\n')],
  [
    "the API's own lists, whose items have no kind",
    items.map(({ kind, ...item }) => json({ kind: `${kind}List`, items: [item] })).join('\n'),
  ],
])('%s', (_, text) => {
  expect(parseSnapshot(text, 's')).toEqual(expected);
});

test('aws-auth can be appended', () => {
  const text = [{ items }, awsAuth([{ roleARN: 'arn:aws:iam::1:role/dev', groups: ['dev'] }])]
    .map((value) => json(value, null, 4))
    .join('\n');
  expect(parseSnapshot(text, 's')).toEqual({
    ...expected,
    mappings: [{ arn: 'arn:aws:iam::1:role/dev', groups: ['dev'] }],
  });
});

test.each([true, false])(
  'a YAML list past the limit of one document is read whole (as kubectl indents it: %s)',
  (seqNoIndent) => {
    const padded = (index) => ({
      ...items[0],
      metadata: { name: `r${index}`, namespace: 'shop', annotations: { note: 'x'.repeat(40_000) } },
    });
    const text = dump(
      { apiVersion: 'v1', items: Array.from({ length: 100 }, (_, index) => padded(index)), kind: 'List' },
      { seqNoIndent, noRefs: true },
    );
    expect(new Set(parseSnapshot(text, 's').objects.map(({ name }) => name)).size).toBe(100);
  },
);

test.each([
  ['an empty list', json({ items: [] }), 'no roles or bindings'],
  ['a cut-off file', json({ items }, null, 2).slice(0, -40), 'broken JSON'],
  ['one bad object', json({ items: [...items, { ...items[1], roleRef: {} }] }), 'RoleBinding b: roleRef.kind'],
  ['one huge object', `a: [${'1,'.repeat(2 << 20)}1]`, 'larger than the limit'],
])('%s is refused whole', (_, text, cause) => {
  expect(() => parseSnapshot(text, 's')).toThrow(cause);
});
