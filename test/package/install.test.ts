// The package as a stranger gets it. These tests fetch its dependencies from the npm registry.
import { execFile } from 'node:child_process';
import { cpSync, readdirSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, test } from 'vitest';
import { copyOfProject } from '../support/checkout.js';
import { projectRoot, shellCall } from '../support/cli.js';
import { scratchFolder, scratchRepository, writeFiles } from '../support/files.js';
import { describeWith, findProgram } from '../support/programs.js';

const run = promisify(execFile);
const SLOW = { timeout: 900_000 };

function nodeOf(version) {
  if (process.version.startsWith(`v${version}.`)) return process.execPath;
  const folder = join(
    process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'),
    'bollard-test',
    `node-${version}`,
    'bin',
  );
  const found = findProgram('node', [folder]);
  return found?.startsWith(folder) ? found : undefined;
}

// `npm test` passes its own project and flags down, and an install must not see them.
const ownSettings = /^npm_(?:package|lifecycle|command|config_(?:local_prefix|prefix|global_prefix|allow_scripts))/;
const npmEnv = Object.fromEntries(Object.entries(process.env).filter(([name]) => !ownSettings.test(name)));
const npm = (cwd, ...args) => run('npm', [...args, '--prefer-offline', '--no-audit'], { cwd, env: npmEnv });

async function expectThreeJobs(executable, node = process.execPath) {
  const cwd = scratchRepository();
  cpSync(join(projectRoot, 'examples'), join(cwd, 'examples'), { recursive: true });
  const env = { PATH: [dirname(node), process.env.PATH].join(delimiter), HOME: scratchFolder() };
  const bollard = (command, input = '') => {
    const running = run(executable, command.split(' '), { cwd, env });
    running.child.stdin.end(input);
    return running.catch((failed) => failed);
  };
  const call = shellCall('git push -f', cwd, 'one');

  expect(await bollard('vet examples/skills --format jsonl --jobs 2')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('"blocked":true'),
  });
  expect((await bollard('hook claude', call)).stdout).toContain('BLOCKED:safety-rail no-destructive-git');
  expect(
    await bollard('investigate examples/kube/audit.jsonl --snapshot examples/kube/snapshot.json --format jsonl'),
  ).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('confirmed_suspicious'),
  });
}

const CONSUMER = `
import { investigateLogs, vet, type VetResult } from 'bollard';

const examples = 'node_modules/bollard/examples';
const { results } = await vet([\`\${examples}/skills\`]);
const blocked: VetResult[] = results.filter((result) => result.blocked);
// @ts-expect-error -- were the types to resolve to \`any\`, this would compile
const wrong: string = blocked[0]?.score_pct;
const statuses = new Set<string>();
for await (const report of investigateLogs({ logs: [\`\${examples}/kube/audit.jsonl\`], snapshot: \`\${examples}/kube/snapshot.json\` })) {
  if (report.type === 'result') statuses.add(report.result.status);
}
console.log(blocked.length, wrong, statuses.has('confirmed_suspicious'));
`;

describe('from npm pack', SLOW, () => {
  let tarball, project;

  beforeAll(async () => {
    const source = copyOfProject();
    symlinkSync(join(projectRoot, 'node_modules'), join(source, 'node_modules'));
    await npm(source, 'pack');
    tarball = join(
      source,
      readdirSync(source).find((name) => name.endsWith('.tgz')),
    );
    project = scratchFolder({ 'package.json': '{"type":"module"}' });
    // With no install script run, nothing can have been compiled.
    await npm(project, 'install', '--save-dev', '--ignore-scripts', tarball, '@types/node@20');
  }, SLOW.timeout);

  for (const version of [20, 22, 24]) {
    describeWith({ [`Node ${version}`]: nodeOf(version) }, `on Node ${version}`, () => {
      test('a dev dependency runs all three jobs', () =>
        expectThreeJobs(join(project, 'node_modules/.bin/bollard'), nodeOf(version)));
    });
  }

  test('a global install runs all three jobs', async () => {
    const prefix = scratchFolder();
    await npm(prefix, 'install', '--global', '--prefix', prefix, '--ignore-scripts', tarball);
    await expectThreeJobs(join(prefix, 'bin/bollard'));
  });

  test('the library compiles and runs in a strict project', async () => {
    const compilerOptions = {
      strict: true,
      module: 'NodeNext',
      target: 'ES2022',
      types: ['node'],
      skipLibCheck: false,
    };
    writeFiles(project, {
      'main.ts': CONSUMER,
      'tsconfig.json': JSON.stringify({ compilerOptions, files: ['main.ts'] }),
    });
    const compiled = await run(process.execPath, [join(projectRoot, 'node_modules/typescript/bin/tsc')], {
      cwd: project,
    }).catch((failed) => failed);
    expect(compiled.stdout).toBe('');
    expect((await run(process.execPath, ['main.js'], { cwd: project, env: { HOME: scratchFolder() } })).stdout).toBe(
      '1 0 true\n',
    );
  });
});

describe('from a git URL', SLOW, () => {
  test('a dev dependency runs all three jobs', async () => {
    const project = scratchFolder({ 'package.json': '{}' });
    await npm(project, 'install', '--save-dev', `git+file://${copyOfProject()}`);
    await expectThreeJobs(join(project, 'node_modules/.bin/bollard'));
  });

  for (const version of [20, 24]) {
    describeWith({ [`Node ${version}`]: nodeOf(version) }, `on Node ${version}`, () => {
      test('a global install runs all three jobs, and leaves no link to the temporary clone', async () => {
        const [prefix, node] = [scratchFolder(), nodeOf(version)];
        const env = { ...npmEnv, PATH: [dirname(node), process.env.PATH].join(delimiter) };
        const args = ['install', '--global', '--prefix', prefix, '--prefer-offline', `git+file://${copyOfProject()}`];
        await run('npm', args, { cwd: prefix, env });
        const installed = readdirSync(join(prefix, 'lib/node_modules'), { withFileTypes: true });
        expect(installed.map((entry) => [entry.name, entry.isDirectory()])).toEqual([['bollard', true]]);
        await expectThreeJobs(join(prefix, 'bin/bollard'), node);
      });
    });
  }
});
