import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseApprovals } from '../../src/investigate/approvals/read-approvals.js';

const sample = readFileSync(new URL('fixtures/approvals-v1/approvals.yaml', import.meta.url), 'utf8');

test('approvals of version 1 are read whole', () => {
  expect(parseApprovals(sample, 'approvals.yaml')).toEqual({
    errors: [],
    approvals: [
      {
        id: 'CHG-7',
        approved: true,
        approver: 'security-lead',
        resource: { kind: 'RoleBinding', namespace: 'shop', name: 'oncall' },
        clusters: ['prod-eu'],
        subjects: ['User:ana'],
        role: 'ClusterRole/tls-reader',
        gains: [{ subject: 'User:ana', capability: 'read-secrets', scope: 'shop', names: ['secrets/tls'] }],
        not_before: '2026-03-02T09:00:00.000000Z',
        not_after: '2026-03-02T12:00:00.000000Z',
      },
    ],
  });
});

test('a newer version approves nothing', () => {
  const { approvals } = parseApprovals(sample.replace('version: 1', 'version: 2'), 'approvals.yaml');
  expect(approvals).toMatchObject([{ problem: expect.stringContaining('newer release') }]);
});
