import { expect, test } from 'vitest';
import { scratchFolder } from '../../../test/support/files.js';
import { DEFAULT_POLICY } from '../policy/policy.js';
import { projectAt, softWarnings } from './index.js';
import { stemsOf } from './words.js';

function warned(file, { files = {}, policy = DEFAULT_POLICY, task } = {}) {
  const warnings = softWarnings(file, projectAt(scratchFolder(files)), policy, task && new Set(stemsOf(task)));
  return warnings.map(({ rule, line }) => `${rule}:${line}`);
}

const vitest = (include) => ({ 'vitest.config.js': `export default { test: { include: ['${include}'] } };` });

test.each([
  ['src/a.test.ts', {}, true],
  ['src/a.test.ts', { 'package.json': '{"scripts": {"test": "echo \\"Error: no test specified\\" && exit 1"}}' }, true],
  ['app/src/a.test.ts', { 'package.json': '{"devDependencies": {"vitest": "4"}}' }, false],
  ['src/a.test.ts', vitest('test/**/*.test.ts'), true],
  ['src/a.test.ts', vitest('src/**/*.test.{ts,tsx}'), false],
  ['tests/test_a.py', { 'package.json': '{"devDependencies": {"jest": "1"}}' }, true],
  ['tests/test_a.py', { 'requirements-dev.txt': 'pytest\n' }, false],
  ['src/test_a.py', { 'pyproject.toml': '[tool.pytest.ini_options]\ntestpaths = ["tests"]\n' }, true],
  ['tests/test_a.py', { 'pytest.ini': '[pytest]\ntestpaths = tests docs\n' }, false],
  ['a_test.go', { 'go.mod': 'module a' }, false],
  ['src/test/java/ATest.java', { 'pom.xml': '<project/>' }, true],
  ['A.Tests/ATests.cs', { 'A.Tests/A.csproj': '<PackageReference Include="xunit" />' }, false],
  ['src/latest.ts', {}, false],
])('tests-need-infra: %s among %j', (path, files, warns) => {
  expect(warned({ path, after: '' }, { files })).toEqual(warns ? ['tests-need-infra:1'] : []);
});

test('tests-need-infra: not for a test that was there, or that brings its runner', () => {
  expect(warned({ path: 'a.test.js', before: '', after: 'x' })).toEqual([]);
  expect(warned({ path: 'a.test.js', after: "import test from 'node:test';" })).toEqual([]);
});

test.each([
  ['a.js', '// Increment the counter\ncounter++;', true],
  ['a.js', 'i++; // increment i', true],
  ['a.ts', '// Gets the user by id\nfunction getUserById(id) {', true],
  ['a.py', '# Loop over the entries\nfor entry in entries:', true],
  ['a.py', '# set total to zero\ntotal = 0', true],
  ['a.js', '// The server counts from one\nindex++;', false],
  ['a.js', '// Do not save the user\nsaveUser();', false],
  ['a.js', '// TODO save user\nsaveUser(todo);', false],
  ['a.js', 'saveUser("a // save user");', false],
  ['a.go', '// SaveUser saves a user\nfunc SaveUser() {', false],
  ['a.md', '# Save user\nsave user', false],
])('no-noise-comments: %s %j', (path, after, warns) => {
  expect(warned({ path, after })).toEqual(warns ? ['no-noise-comments:1'] : []);
});

test('no-noise-comments: not for an old comment, or where the policy lifts it', () => {
  const after = '  // Save the user\n  saveUser();';
  const exceptions = [{ rule: 'no-noise-comments', paths: ['*.js'], commands: [], reason: 'Teaching' }];
  expect(warned({ path: 'a.js', before: '// Save the user', after })).toEqual([]);
  expect(warned({ path: 'src/a.js', after }, { policy: { ...DEFAULT_POLICY, exceptions } })).toEqual([]);
});

test('no-invented-ac: a criterion may be reworded, but not added or given a new figure', () => {
  const task = 'Let users export their orders as CSV. The export finishes within 5 seconds.';
  const after = [
    '## Acceptance criteria',
    '- [x] A user can export orders to CSV',
    '- [ ] Exports finish within 2 seconds',
    '3. Admins are emailed a weekly digest',
    '## Notes',
    '- Unrelated remark about phones',
  ].join('\n');
  expect(warned({ path: 'plan.md', after }, { task })).toEqual(['no-invented-ac:3', 'no-invented-ac:4']);
  expect(warned({ path: 'a.js', after: '// AC-4: works offline' }, { task })).toEqual(['no-invented-ac:1']);
  expect(warned({ path: 'plan.md', after })).toEqual([]);
});
