import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { DEFAULT_POLICY, readPolicy } from '../../src/investigate/pipeline/policy.js';
import { projectRoot } from '../support/cli.js';
import { scratchFolder } from '../support/files.js';

const sample = join(projectRoot, 'test/formats/fixtures/investigation-policy-v1/policy.yaml');
const read = (content) => readPolicy(join(scratchFolder({ file: content }), 'file'));

test('a policy of version 1 gives every field', () => {
  expect(readPolicy(sample)).toMatchObject(parse(readFileSync(sample, 'utf8')));
});

test('a newer policy is refused', () => {
  expect(() => read('version: 2\nnew_field: 1')).toThrow('has version 2');
});

test('the manual shows the defaults', () => {
  const manual = readFileSync(join(projectRoot, 'docs/store.md'), 'utf8');
  expect(parse(/```yaml\n([^`]*)/.exec(manual)[1])).toEqual(DEFAULT_POLICY);
});
