import { join } from 'node:path';
import { expect, test } from 'vitest';
import { asLines, eventMaker } from '../../../test/support/audit-events.js';
import { scratchFolder } from '../../../test/support/files.js';
import { binding } from '../../../test/support/rbac-objects.js';
import { investigateLogs } from './index.js';

const { write } = eventMaker();
const [one, other] = ['one', 'other'].map((name) =>
  write('eve', 'create', binding(name, 'ClusterRole/edit', ['User:eve']), { auditID: 'reused' }),
);
const arrival = (event) => ({ ...event, stage: 'RequestReceived', responseStatus: undefined });

async function notes(files) {
  const folder = scratchFolder(files);
  const found = [];
  for await (const report of investigateLogs({ logs: Object.keys(files).map((name) => join(folder, name)) }))
    if (report.type === 'note') found.push(report.message);
  return found;
}

test('a request that was never answered is pointed out, whichever file holds the answers of the rest', async () => {
  const files = { a: asLines([one]), b: asLines([one, other].map(arrival)) };
  expect(await notes(files)).toEqual([expect.stringContaining('1 RBAC request: ClusterRoleBinding/other at')]);
  expect(await notes({ ...files, c: asLines([other]) })).toEqual([]);
});
