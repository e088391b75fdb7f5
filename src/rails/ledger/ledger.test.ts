import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../../test/support/files.js';
import { changeRun } from './append.js';
import { tryClaim } from './claim.js';
import { readHead, runFiles, runIdOf } from './files.js';
import { haltingItem } from './run-state.js';
import { readAndVerify } from './verify.js';

const call = (summary) => ({
  type: 'call',
  tool: 'Bash',
  summary,
  profile: 'autonomous',
  outcome: 'passed',
  channel: 'claude',
});
const append = (files, summary = 'ls') => changeRun(files, ({ record }) => record(call(summary)));
const problemsOf = (files) => readAndVerify(files).problems.map(({ problem }) => problem);
const edit = (file, change) => writeFileSync(file, change(readFileSync(file, 'utf8')));
const editLines = (file, change) => edit(file, (text) => `${change(text.trimEnd().split('\n')).join('\n')}\n`);

function ledgerOf(count) {
  const files = runFiles(scratchFolder(), 'run');
  for (let index = 1; index <= count; index++) append(files, `step ${index} é`);
  return files;
}

describe('verify', () => {
  test('passes an untouched ledger', () => {
    expect(readAndVerify(ledgerOf(4))).toMatchObject({ entries: { length: 4 }, problems: [] });
  });

  test.each([
    ['an edit', (lines) => lines.with(1, lines[1].replace('step', 'stop')), 'entry 2 was edited'],
    ['a line that is not JSON', (lines) => lines.with(2, 'x'), 'entry 3 was edited'],
    ['a missing entry', (lines) => lines.toSpliced(1, 1), 'entry 2 is missing or out of place'],
    ['a missing first entry', (lines) => lines.slice(1), 'entry 1 is missing or out of place'],
    ['a swap', ([a, b, c, d]) => [a, c, b, d], 'entry 2 is missing or out of place'],
    ['a cut tail', (lines) => lines.slice(0, 2), 'entries 3 to 4 are missing from the end'],
  ])('finds %s', (_, change, problem) => {
    const files = ledgerOf(4);
    editLines(files.ledger, change);
    expect(problemsOf(files)).toEqual([problem]);
  });

  test.each([
    ['a removed ledger', ({ ledger }) => rmSync(ledger), /entries 1 to 2 are missing/],
    ['a removed head', ({ head }) => rmSync(head), /may have been cut/],
    [
      'an edited head',
      ({ head }) => edit(head, (text) => text.replace('"calls":2', '"calls":0')),
      /not what the entries add up to/,
    ],
  ])('finds %s', (_, damage, problem) => {
    const files = ledgerOf(2);
    damage(files);
    expect(problemsOf(files)).toEqual([expect.stringMatching(problem)]);
  });
});

describe('after a kill', () => {
  test('at any byte of a write, the next writer loses no finished entry and leaves the chain whole', () => {
    const property = fc.property(fc.double({ min: 0, max: 1, noNaN: true }), (share) => {
      const files = ledgerOf(2);
      const [head, { length: before }] = [readFileSync(files.head), readFileSync(files.ledger)];
      changeRun(files, ({ record }) => [record(call('é one')), record(call('é two'))]);
      const whole = readFileSync(files.ledger);
      writeFileSync(files.head, head);
      writeFileSync(files.ledger, whole.subarray(0, before + Math.round((whole.length - before) * share)));
      const survivors = readAndVerify(files);
      expect(survivors.problems).toEqual([]);

      const added = append(files);
      expect(readAndVerify(files)).toEqual({ entries: [...survivors.entries, added], problems: [] });
    });
    fc.assert(property, { seed: 4, numRuns: 60, examples: [[0], [1]] });
  });

  test("a dead writer's claim is passed over and cleared", () => {
    const files = ledgerOf(1);
    writeFileSync(join(files.folder, 'claim-1-0'), String(spawnSync('true').pid));
    expect(append(files).sequence).toBe(2);
    expect(readdirSync(files.folder).sort()).toEqual(['head.json', 'ledger.jsonl']);
  });

  test("a living writer's claim holds until it is stale", () => {
    const folder = scratchFolder({ 'claim-1-0': String(process.pid) });
    expect(tryClaim(folder, 1)).toBeUndefined();
    utimesSync(join(folder, 'claim-1-0'), 0, 0);
    expect(tryClaim(folder, 1)).toBeDefined();
  });
});

test.each([
  ['a cut tail', ({ ledger }) => edit(ledger, (text) => text.slice(0, -30))],
  ['a forged entry', ({ ledger }) => appendFileSync(ledger, '{"type":"decision","sequence":3,"hash":"x"}\n')],
  ['a removed head', ({ head }) => rmSync(head)],
])('the next writer halts the run on %s, and does not cover it up', (_, damage) => {
  const files = ledgerOf(2);
  damage(files);
  append(files, 'after');
  expect(haltingItem(readHead(files).state)).toMatchObject({ kind: 'damage' });
  expect(readAndVerify(files).entries.at(-1).summary).toBe('after');
  expect(problemsOf(files)).not.toEqual([]);
});

test('a change that throws stores nothing', () => {
  const files = ledgerOf(1);
  const failing = ({ record }) => {
    record(call('lost'));
    throw new Error('no');
  };
  expect(() => changeRun(files, failing)).toThrow();
  expect(append(files).sequence).toBe(2);
});

test('what a call must read does not grow with the ledger', () => {
  const files = ledgerOf(20);
  const { length } = readFileSync(files.head);
  changeRun(files, ({ record }) => Array.from({ length: 2000 }, (_, index) => record(call(`step ${index}`))));
  expect(readFileSync(files.head).length).toBeLessThan(length + 100);
});

test.each(['../../etc', '', 'a/b', '.', 'x'.repeat(500)])('the session id %j cannot choose a path', (session) => {
  expect(runIdOf(session)).toMatch(/^[0-9a-f]{32}$/);
});

test('an entry whose head cannot be written is not kept', () => {
  const files = ledgerOf(2);
  mkdirSync(`${files.head}.draft`);
  expect(() => append(files, 'failed')).toThrow('this is a folder');
  rmSync(`${files.head}.draft`, { recursive: true });
  append(files, 'next');
  const { entries, problems } = readAndVerify(files);
  expect([entries.map(({ summary }) => summary), problems]).toEqual([['step 1 é', 'step 2 é', 'next'], []]);
});

test('an entry is dated as toISOString would date it', () => {
  const files = ledgerOf(0);
  onTestFinished(() => vi.useRealTimers());
  for (const at of ['2027-01-02T03:04:05.006Z', '2026-12-31T23:59:59.999Z']) {
    vi.setSystemTime(at);
    expect(append(files).at).toBe(at);
  }
});
