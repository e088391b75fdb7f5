import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../test/support/files.js';
import { formatError } from '../../core/errors.js';
import { rowOf } from './fields.js';
import { parseApprovals, readApprovals } from './read-approvals.js';

const expected = {
  id: 'CHG-1',
  approved: true,
  approver: 'lead@example.com',
  resource: { kind: 'RoleBinding', namespace: 'shop', name: 'oncall' },
  subjects: ['User:ana', 'ServiceAccount:ci/bot'],
  not_before: '2026-03-24T09:00:00.000000Z',
  not_after: '2026-03-24T12:00:00.000000Z',
};
const HEADER = 'id,approved,approver,resource,not_before,not_after';

test.each([
  ['list.json', JSON.stringify([expected])],
  ['lines.jsonl', `${JSON.stringify(expected)}\n`],
  [
    'one.yaml',
    `id: CHG-1
approved: yes
approver: lead@example.com
resource: rolebinding/shop/oncall
subjects: [{ kind: User, name: ana }, "system:serviceaccount:ci:bot"]
notBefore: 2026-03-24 09:00
notAfter: 2026-03-24T13:00:00+01:00`,
  ],
  [
    'servicenow.json',
    JSON.stringify({
      result: [
        {
          number: 'CHG-1',
          state: '-2',
          approval: 'approved',
          u_approver: { display_value: 'lead@example.com', value: '6816f79c' },
          u_resource: 'RoleBinding/shop/oncall',
          u_subjects: 'User:ana, ServiceAccount:ci/bot',
          start_date: '2026-03-24 09:00:00',
          end_date: '2026-03-24 12:00:00',
        },
      ],
    }),
  ],
  [
    'jira.csv',
    `Issue key,Summary,Status,Approvers,Custom field (Resource),Subjects,Subjects,Planned start,Planned end
CHG-1,"Edit, for
on-call",Approved,lead@example.com,RoleBinding/shop/oncall,User:ana,ServiceAccount:ci/bot,24/Mar/26 9:00 AM,24/Mar/26 12:00 PM`,
  ],
  [
    'spreadsheet.txt',
    `sep=;
Approved changes, March;;;

ID;Approved;Approved by;Kind;Namespace;Name;Subjects;Valid from;Valid until
CHG-1; TRUE ;lead@example.com;RoleBinding;shop;oncall;"User:ana;ServiceAccount:ci/bot";24.03.2026 09:00;24.03.2026 12:00
;;;;;;;;`,
  ],
])('%s', (file, text) => {
  expect(parseApprovals(text, file)).toEqual({ approvals: [expected], errors: [] });
});

test('an ambiguous date is pointed at, and the other rows are used', () => {
  const text = `${HEADER}\nA,yes,lead,ClusterRole/a,03/04/2026,2026-05-01\nB,yes,lead,ClusterRole/b,2026-04-03,2026-05-01`;
  const { approvals, errors } = parseApprovals(text, 'a.csv');
  expect(approvals).toMatchObject([{ mentions: expect.arrayContaining(['a']) }, { id: 'B' }]);
  expect(formatError(errors[0])).toMatch(
    /a\.csv:2: the date "03\/04\/2026" could be 3 April or 4 March[^]* \^{10}\n[^]*unresolved\.\nWrite 2026-04-03 or 2026-03-04/,
  );
});

test.each([
  [{ approved: 'done' }, 'does not say whether it was approved'],
  [{ clusters: [{ toString: 1 }] }, 'must hold only text'],
  [{ approver: '' }, 'has no approver'],
  [{ not_after: undefined }, 'has no not_after'],
  [{ not_after: '2026-01-01' }, 'ends before it starts'],
  [{ resource: 'RoleBinding/oncall' }, 'has no namespace'],
  [{ subjects: undefined, subjetcs: ['User:ana'] }, '"subjetcs" is not a field'],
  [{ roles: ['ClusterRole/view'] }, '"roles" is not a field'],
  [{ subjects: ['ana'] }, '"ana" is not a subject'],
])('%j is refused', (fault, cause) => {
  const { approvals, errors } = parseApprovals(JSON.stringify({ approvals: [{ ...expected, ...fault }] }), 'a.json');
  expect([approvals, errors.length]).toMatchObject([[{ problem: expect.stringContaining(cause) }], 1]);
});

test('a folder gives its good files beside its broken ones', () => {
  const folder = scratchFolder({
    'a/good.json': JSON.stringify(expected),
    'broken.yaml': 'approvals: [{name: vault',
    'README.md': '#',
  });
  expect(readApprovals(folder)).toMatchObject({
    approvals: [expected, { mentions: expect.arrayContaining(['vault']) }],
    errors: [{ message: expect.stringContaining('broken YAML') }],
  });
  expect(readApprovals(join(folder, 'absent')).approvals).toEqual([{ problem: 'no such file or folder' }]);
});

test('a list may be spread over a flood of columns', () => {
  expect(rowOf(Array(100_000).fill(['clusters', 'a'])).clusters.value).toHaveLength(100_000);
});

test('a huge header is not read again for each row', () => {
  const header = `${HEADER.replace('resource', `resource${'?'.repeat(1_000_000)}`)}${',note'.repeat(100_000)}`;
  const row = 'CHG-1,yes,lead,ClusterRole/view,2026-03-24,2026-03-25\n';
  const { approvals, errors } = parseApprovals(`${header}\n${row.repeat(5000)}`, 'a.csv');
  expect([approvals.length, errors]).toEqual([5000, []]);
});
