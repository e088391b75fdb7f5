import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readPlan } from '../../src/investigate/eval/live/protocol.js';
import { projectRoot } from '../support/cli.js';
import { scratchFolder } from '../support/files.js';

const sample = join(projectRoot, 'test/formats/fixtures/live-protocol-v1/protocol.json');
const protocol = JSON.parse(readFileSync(sample, 'utf8'));

test('a protocol of version 1 is read whole', () => {
  expect(readPlan(sample)).toMatchObject({ protocol, cases: { length: 20 }, worstCostUsd: 9.8176 });
});

test('a newer protocol is refused', () => {
  const folder = scratchFolder({ file: JSON.stringify({ ...protocol, version: 2 }) });
  expect(() => readPlan(join(folder, 'file'))).toThrow('version 1 only');
});
