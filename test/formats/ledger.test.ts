import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { decideRun, goesOf, readRun } from '../../src/rails/runs/index.js';
import { scratchFolder } from '../support/files.js';

function sample() {
  const home = scratchFolder();
  cpSync(new URL('fixtures/ledger-v1', import.meta.url), home, { recursive: true });
  return { home };
}

test('a version 1 ledger opens whole, and can be added to', () => {
  const place = sample();
  const run = readRun('sample', place);
  expect(run).toMatchObject({ status: 'halted', client: 'claude', problems: [] });
  expect(run.entries.map(({ type, outcome }) => outcome ?? type)).toEqual([
    'start',
    'passed',
    'injection',
    'queued',
    'request',
    'decision',
    'decision',
    'let-through',
    'fault',
    'halted',
  ]);
  expect(goesOf(run)).toMatchObject([{ hits: [{ rule: 'no-build-config' }], files: [{ path: 'Dockerfile' }] }]);

  decideRun('sample', { go: false, why: 'No', by: 'dev' }, place);
  expect(readRun('sample', place)).toMatchObject({ status: 'clear', problems: [] });
});

test('a newer ledger is refused and left untouched', () => {
  const place = sample();
  const files = ['head.json', 'ledger.jsonl'].map((name) => join(place.home, 'runs/sample', name));
  const contents = () => files.map((file) => readFileSync(file, 'utf8'));
  for (const file of files) writeFileSync(file, readFileSync(file, 'utf8').replace('"version":1', '"version":2'));
  const before = contents();
  expect(() => readRun('sample', place)).toThrow('newer');
  expect(() => decideRun('sample', { go: true, why: 'Yes', by: 'dev' }, place)).toThrow('newer');
  expect(contents()).toEqual(before);
});
