import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { readConfig } from '../../src/server/config.js';
import { projectRoot } from '../support/cli.js';
import { scratchFolder } from '../support/files.js';

const folder = join(projectRoot, 'test/formats/fixtures/service-config-v1');
const text = readFileSync(join(folder, 'bollard.yaml'), 'utf8');
const read = (content) => readConfig(join(scratchFolder({ file: content }), 'file'));

test('a config of version 1 gives every field, with paths from its folder', () => {
  const config = readConfig(join(folder, 'bollard.yaml'));
  expect(config.clusters.prod.snapshot).toBe(join(folder, 'prod.json'));
  expect(JSON.parse(JSON.stringify(config).replaceAll(`${folder}/`, ''))).toMatchObject(parse(text));
});

test('a newer config is refused', () => {
  expect(() => read('version: 2\nnew_field: 1')).toThrow('has version 2');
});

test("the manual's example is valid", () => {
  const manual = readFileSync(join(projectRoot, 'docs/service.md'), 'utf8');
  expect(Object.keys(read(/```yaml\n(version: 1[^`]*)/.exec(manual)[1]).clusters)).toEqual(['prod-eu', 'prod-us']);
});
