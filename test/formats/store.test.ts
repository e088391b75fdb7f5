// Both samples hold one history: ann is made cluster-admin, reads a secret, and the grant is approved afterwards.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { bollard, projectRoot } from '../support/cli.js';
import { scratchFolder } from '../support/files.js';

const fixture = (path) => join(projectRoot, 'test/formats/fixtures', path);
const exported = gunzipSync(readFileSync(fixture('store-export-v1/export.jsonl.gz'))).toString();
const GRANT = '00000000-0000-4000-8000-000000000001';

function expectTheHistory(store) {
  const run = (...args) => JSON.parse(bollard([...args, '--store', store, '--format', 'json']).stdout);
  expect(run('verify')).toMatchObject({ ok: true, checked: { investigations: 2 } });
  expect(run('show', GRANT, '--revision', '1').result.status).toBe('confirmed_suspicious');
  expect(run('investigate', fixture('store-v1/revocation.jsonl')).results).toMatchObject([{ status: 'likely_benign' }]);
  const { result, evidence } = run('show', GRANT);
  expect(result).toMatchObject({ status: 'likely_benign', revision: 2, use: [{ request: 'get secrets shop/db' }] });
  expect(result.revoked).toContainEqual(expect.objectContaining({ subject: 'User:ann', capability: 'wildcard' }));
  expect(evidence.map(({ body }) => body.tool)).toContain('get_approval_record');
}

test('a store of version 1 opens whole, and its history goes on', () => {
  expectTheHistory(scratchFolder({ 'bollard.db': gunzipSync(readFileSync(fixture('store-v1/bollard.db.gz'))) }));
});

test('an export of version 1 imports whole, and its history goes on', () => {
  const store = scratchFolder();
  expect(bollard(['store', 'import', '-', '--store', store], { input: exported }).status).toBe(0);
  expectTheHistory(store);
});

test('a newer export is refused', () => {
  const input = exported.replace('"version":1', '"version":99');
  const { status, stderr } = bollard(['store', 'import', '-', '--store', scratchFolder()], { input });
  expect([status, stderr]).toEqual([2, expect.stringContaining('newer release')]);
});
