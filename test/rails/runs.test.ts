import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/files.js';
import { shell, workplace, write } from './workplace.js';

test("runs lists this project's runs, and with --all those of others", () => {
  const { hook, cli, session } = workplace();
  hook(shell('npm publish'));
  hook({ ...shell('ls'), session_id: 'elsewhere', cwd: scratchFolder() });
  expect(cli(['runs']).stdout).toMatch(new RegExp(`^RUN .*\n${session} +halted +claude .*no-publish\n$`));
  expect(cli(['runs', '--all']).stdout).toContain('elsewhere');
});

test('the summary has the warnings, requests and decisions, and no escape code from the agent', () => {
  const policy = 'rules: [{ id: slow-tests, level: soft, why: It takes an hour, commands: [make e2e] }]';
  const { decisions, cli, decide, session } = workplace({ policy });
  const noisy = write('src/count.js', 'let count = 0;\n// increment count\ncount++;\n');
  expect(decisions(noisy, shell('make e2e'), shell('npm publish # \x1b[2J'))).toEqual(['pass', 'pass', 'stop']);
  cli(['request', '--why', 'The release is due']);
  decide('--no-go');
  const { stdout } = cli(['runs', 'show', session.slice(0, 8)]);
  for (const part of ['no-noise-comments', 'slow-tests', 'no-publish', 'The release is due', 'no-go', 'For the test']) {
    expect(stdout).toContain(part);
  }
  expect(stdout).not.toContain('\x1b');
});

test.each([
  [['--last', '--why', 'x'], '--go or --no-go'],
  [['--last', '--go', '--no-go', '--why', 'x'], 'not both'],
  [['--last', '--go'], '--why'],
  [['--last', '--go', '--why', ' '], 'the reason is empty'],
  [['--go', '--why', 'x'], 'name one run'],
  [['nope', '--go', '--why', 'x'], 'there is no run'],
  [['--last', '--go', '--item', '99', '--why', 'x'], 'is not open'],
])('decide %j decides nothing', (flags, message) => {
  const { hook, cli, run } = workplace();
  hook(shell('npm publish'));
  expect(cli(['decide', ...flags])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(run().status).toBe('halted');
});

test('verify names the line of an edited entry', () => {
  const { decisions, cli, ledger } = workplace();
  decisions(shell('npm publish'), shell('ls'));
  expect(cli(['verify'])).toMatchObject({ status: 0, stdout: 'Intact (runs: 1, entries: 3)\n' });
  writeFileSync(ledger, readFileSync(ledger, 'utf8').replace('"halted"', '"passed"'));
  expect(cli(['verify'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('ledger.jsonl:2: entry 2 was edited'),
  });
});

test('verify does not pass a store that is not there', () => {
  expect(workplace().cli(['verify', '--store', scratchFolder()]).status).toBe(2);
});
