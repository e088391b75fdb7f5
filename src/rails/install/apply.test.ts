import { chmodSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../test/support/files.js';
import { applyChanges } from './apply.js';

test('a script that was removed before a later change failed comes back executable', () => {
  const folder = scratchFolder({ 'pre-commit': 'true\n', plain: '' });
  const script = join(folder, 'pre-commit');
  chmodSync(script, 0o755);
  const changes = [
    { file: script, before: 'true\n', after: undefined },
    { file: join(folder, 'plain/inside'), before: undefined, after: '' },
  ];
  expect(() => applyChanges(changes)).toThrow(
    expect.objectContaining({
      details: expect.objectContaining({ advice: expect.stringContaining('No file was changed') }),
    }),
  );
  expect([readFileSync(script, 'utf8'), statSync(script).mode & 0o100]).toEqual(['true\n', 0o100]);
});
