// Each command on files that are made to exhaust it. The small heap turns a missing limit into a crash.
import { execFileSync } from 'node:child_process';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { shell, workplace } from '../rails/workplace.js';
import { bollard, projectRoot } from '../support/cli.js';
import { scratchFolder, writeFiles } from '../support/files.js';

const env = { NODE_OPTIONS: '--max-old-space-size=384' };
const SNAPSHOT = ['--snapshot', `${projectRoot}examples/kube/snapshot.json`];
const APPROVALS = ['investigate', `${projectRoot}examples/kube/audit.jsonl`, ...SNAPSHOT, '--approvals'];
const SKILL = '---\nname: notes\ndescription: Takes notes.\n---\n';

const flood = (count = 2e6) => `[${'{},'.repeat(count)}{}]`;
const numbered = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');
const aliasBomb = () => `k0: &k0 [a]\n${numbered(12, (at) => `k${at + 1}: &k${at + 1} [${Array(9).fill(`*k${at}`)}]`)}`;
const gzipBomb = () => Buffer.concat(Array(400).fill(gzipSync(Buffer.alloc(10e6, ' '))));

function expectRefusal({ status, stdout, stderr }, cause) {
  expect(stdout + stderr).toContain(cause);
  expect(stderr).not.toMatch(/unexpected fault|\n {4}at /);
  expect(status).toBe(2);
}

test.each([
  ['front matter that contains itself', ['vet'], 'SKILL.md', () => '---\nname: &a [*a]\n---\n', 'an alias is inside'],
  ['a flood of paragraphs', ['vet'], 'SKILL.md', () => SKILL + 'a\n\n'.repeat(300_000), 'lines of text'],
  ['a flood in a lock file', ['vet', `${projectRoot}examples/skills`, '--lock'], 'a.lock', flood, 'values'],
  ['a gzip bomb as a log', ['investigate'], 'a.gz', gzipBomb, 'inflates to more than'],
  ['a 50 MB line as a log', ['investigate'], 'a.log', () => 'a'.repeat(50e6), 'not JSON'],
  ['a flood in one event', ['investigate'], 'a.log', () => `{"a":${flood(8e6)}}`, 'a.log:1'],
  ['a flood of approvals', APPROVALS, 'a.json', () => flood(1e6), '100000 rows'],
  [
    'a flood of faulty approvals',
    APPROVALS,
    'a.csv',
    () => `id,approved,approver\n${'1,2,3\n'.repeat(5000)}`,
    'rows with faults',
  ],
  ['a flood of blank lines as approvals', APPROVALS, 'a.yaml', () => '\n'.repeat(15e6), 'lines'],
  ['a flood of syntax errors as approvals', APPROVALS, 'a.yaml', () => ']'.repeat(700_000), 'broken YAML'],
  ['an alias bomb as approvals', APPROVALS, 'a.yaml', aliasBomb, 'alias'],
  ['an alias bomb as a manifest', ['what-if', ...SNAPSHOT], 'a.yaml', aliasBomb, 'aliases'],
  ['a flood of documents as a manifest', ['what-if', ...SNAPSHOT], 'a.yaml', () => '---\na\n'.repeat(3e6), 'documents'],
  ['deep nesting as a manifest', ['what-if', ...SNAPSHOT], 'a.json', () => '['.repeat(50e6), 'nested'],
  ['a flood as a snapshot', ['can-i', 'get', 'pods', '--as', 'a', '--snapshot'], 'a.json', flood, 'values'],
  ['a flood of faulty reviews', ['can-i', ...SNAPSHOT, '--reviews'], 'a.jsonl', () => 'a\n'.repeat(1e6), 'not reviews'],
])('%s', (_, command, file, content, cause) => {
  expectRefusal(bollard([...command, file], { cwd: scratchFolder({ [file]: content() }), env }), cause);
});

test.each([
  [['investigate'], 'not a regular file'],
  [APPROVALS, 'not a regular file'],
  [['what-if', ...SNAPSHOT], 'not a regular file'],
  [['can-i', ...SNAPSHOT, '--reviews'], 'not a regular file'],
  // A kubeconfig may come through a pipe.
  [['snapshot', '--kubeconfig'], 'should write to this pipe'],
])('a FIFO that nobody writes to: %#', (command, cause) => {
  const cwd = scratchFolder();
  execFileSync('mkfifo', ['a.json'], { cwd });
  expectRefusal(bollard([...command, 'a.json'], { cwd, env, timeout: 100_000 }), cause);
});

test('vet gives no pass to a script of nested syntax errors', () => {
  const cwd = scratchFolder({ 'SKILL.md': SKILL, 'a.js': `for (a of b) { a += ${'${'.repeat(12_000)}` });
  expectRefusal(bollard(['vet', '.'], { cwd, env }), 'not valid JavaScript');
});

test('check fails on a manifest with a flood of new dependencies', () => {
  const { project, cli } = workplace({ env });
  writeFiles(project, { 'requirements.txt': numbered(30_000, (at) => `p${at}`) });
  expect(cli(['check'])).toMatchObject({ status: 2, stdout: expect.stringContaining('no-runtime-deps') });
});

describe('the hook refuses', () => {
  const multiplying = { file_path: 'a.txt', old_string: 'a', new_string: 'b'.repeat(400), replace_all: true };
  const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);

  test.each([
    ['an edit that multiplies a file', 'Edit', () => JSON.stringify(multiplying), 'larger than the limit'],
    ['a flood of values', 'mcp__notes__add', () => flood(5e6), 'values'],
    ['deep nesting', 'mcp__notes__add', () => nested(7e6), 'nested'],
    ['a command whose words are not text', 'shell', () => '{"command":[{"toString":1}]}', 'not text'],
  ])('%s', (_, tool_name, toolInput, cause) => {
    const { payload, hook } = workplace({ env, files: { 'a.txt': 'a'.repeat(1e6) } });
    const input = payload({ tool_name, tool_input: 'INPUT' }).replace('"INPUT"', toolInput);
    expect(hook({}, { input })).toMatchObject({ decision: 'deny', said: expect.stringContaining(cause) });
  });

  const LONG = 'a'.repeat(20_000);
  test.each([
    ['nested substitutions', `${'$('.repeat(10_000)}id${')'.repeat(10_000)}`],
    ['a variable that doubles', `a=xx; ${'a=$a$a; '.repeat(100)}true`],
    ['a replacement that multiplies', `a=${LONG}; echo \${a//a/$a} > a.txt`],
    ['a sed script that multiplies', `echo ${LONG} | sed s/a/${LONG}/g > a.txt`],
    ['a file that is read many times', `echo ${LONG.repeat(25)} > a.txt; cat ${'a.txt '.repeat(900)} > b.txt`],
    ['a marker that multiplies', `echo ${LONG} | xargs -I@ echo ${'@'.repeat(20_000)} > a.txt`],
    ['a format that multiplies', `printf ${LONG}%s ${'a '.repeat(20_000)} > a.txt`],
  ])('a forced push after %s', (_, padding) => {
    const { said } = workplace({ env }).hook(shell(`${padding}; git push --force`));
    expect(said).toMatch(/^BLOCKED:safety-rail (?:no-destructive-git|unresolved-command)/);
  });
});
