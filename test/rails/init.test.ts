import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cliPath, projectRoot } from '../support/cli.js';
import { git, scratchFolder, writeFiles } from '../support/files.js';
import { findProgram } from '../support/programs.js';
import { workplace, write } from './workplace.js';

/** A PATH with no coding agent and no Bollard on it, whatever this machine has. */
const PATH = scratchFolder();
for (const name of ['sh', 'git']) symlinkSync(findProgram(name), join(PATH, name));
symlinkSync(process.execPath, join(PATH, 'node'));

function site(files) {
  const place = workplace({ files, env: { PATH } });
  const text = (file) => readFileSync(join(place.project, file), 'utf8');
  const doctor = () => {
    const { status, stdout } = place.cli(['doctor', '--format', 'json']);
    const remarks = JSON.parse(stdout).checks.flatMap(({ subject, remarks }) =>
      remarks.map(({ level, text }) => `${subject} ${level}: ${text}`),
    );
    return { status, report: remarks.join('\n') };
  };
  const init = (...flags) => place.cli(['init', ...flags]);
  return { ...place, text, doctor, init, changed: () => git(place.project, 'status', '--porcelain') };
}

function linkBollard(file) {
  mkdirSync(dirname(file), { recursive: true });
  symlinkSync(cliPath, file);
}

describe('init', () => {
  test('sets up the clients that it finds, and only those', () => {
    const { init, home, changed } = site({ 'GEMINI.md': '' });
    mkdirSync(join(home, '.codex'));
    expect(init().status).toBe(0);
    expect(changed()).toBe('?? .bollard/\n?? .codex/\n?? .gemini/');
  });

  test('is safe to repeat, and its undoing leaves every byte as it was', () => {
    const settings = '{\r\n  // ours\r\n  "permissions": { "deny": ["WebFetch"] }\r\n}\r\n';
    const { init, project, text, changed } = site({ '.claude/settings.json': settings });
    const hook = '#!/bin/bash\nexec npm test\n';
    writeFiles(project, { '.git/hooks/pre-commit': hook });
    chmodSync(join(project, '.git/hooks/pre-commit'), 0o755);

    init('--client', 'all');
    expect(text('.claude/settings.json')).toMatch(/\/\/ ours\r\n.*WebFetch.*bollard hook claude/s);
    expect(text('.git/hooks/pre-commit')).toMatch(/^#!\/bin\/bash\n.*bollard check --staged.*\nexec npm test\n$/);
    expect(init('--client', 'all').stdout).not.toMatch(/created|updated/);
    expect(init('--undo').status).toBe(0);
    expect([changed(), text('.git/hooks/pre-commit')]).toEqual(['', hook]);
  });

  test('undoing one client keeps what the others need, and an edited policy is never removed', () => {
    const { init, project, changed, text } = site();
    init('--client', 'claude', 'opencode');
    init('--undo', '--client', 'claude');
    expect(changed()).toBe('?? .bollard/\n?? .opencode/');
    writeFiles(project, { '.bollard/policy.yaml': 'budget: { calls: 9 }\n' });
    init('--undo');
    expect(text('.bollard/policy.yaml')).toContain('calls: 9');
  });

  test("changes only the profile of a team's policy", () => {
    const { init, text } = site({ '.bollard/policy.yaml': '# ours\nprofile:   observe # for now\n' });
    init('--profile', 'overnight');
    expect(text('.bollard/policy.yaml')).toBe('# ours\nprofile:   overnight # for now\n');
  });

  test('changes nothing when one file is broken, or on a dry run', () => {
    const { init, changed } = site({ '.gemini/settings.json': '{\n  "a": ,\n}' });
    expect(init('--client', 'all')).toMatchObject({ status: 2, stderr: expect.stringContaining('settings.json:2') });
    expect(init('--client', 'claude', '--dry-run').stdout).toContain('.claude/settings.json');
    expect(changed()).toBe('');
  });

  test('puts back what it wrote when a later write fails', () => {
    const { init, changed } = site({ '.opencode': 'a file where a folder is needed' });
    expect(init('--client', 'all').status).toBe(2);
    expect(changed()).toBe('');
  });

  test('reads settings in UTF-16', () => {
    const { init, text } = site({ '.claude/settings.json': Buffer.from('\ufeff{"model":"é"}', 'utf16le') });
    init();
    expect(JSON.parse(text('.claude/settings.json'))).toMatchObject({ model: 'é', hooks: {} });
  });

  test('leaves a git hook in another language alone, and says so', () => {
    const { init, project, text } = site();
    writeFiles(project, { '.git/hooks/pre-commit': '#!/usr/bin/env python3\n' });
    expect(init().stderr).toContain('not a shell script');
    expect(text('.git/hooks/pre-commit')).toBe('#!/usr/bin/env python3\n');
  });

  test('at user level touches no project', () => {
    const { init, changed, doctor, home } = site();
    init('--user', '--client', 'all');
    expect(changed()).toBe('');
    expect(doctor().report.match(/\(user\) ok: The hook passes/g)).toHaveLength(6);
    init('--user', '--undo');
    expect(existsSync(join(home, '.claude'))).toBe(false);
  });
});

describe("the installed command, in a teammate's checkout", () => {
  function teammate(files) {
    const { init, project, text, payload } = site(files);
    init('--client', 'claude');
    const { command } = JSON.parse(text('.claude/settings.json')).hooks.PreToolUse[0].hooks[0];
    const checkout = join(scratchFolder(), "zoë's app");
    git(project, 'add', '-A');
    git(project, '-c', 'core.hooksPath=/dev/null', 'commit', '-qm', 'Add the rails');
    git(project, 'clone', '-q', '.', checkout);
    const input = payload({ ...write('Dockerfile'), cwd: checkout });
    const fire = (path = PATH) =>
      spawnSync('sh', ['-c', command], {
        env: { PATH: path, HOME: scratchFolder(), CLAUDE_PROJECT_DIR: checkout },
        input,
        cwd: '/',
        encoding: 'utf8',
      });
    return { checkout, fire };
  }

  test('finds a dev dependency', () => {
    const { checkout, fire } = teammate({ 'package.json': '{"devDependencies":{"bollard":"*"}}' });
    linkBollard(join(checkout, 'node_modules/.bin/bollard'));
    expect(fire().stdout).toContain('no-build-config');
  });

  test('finds a dev dependency by its package, when it has no command in .bin', () => {
    const { checkout, fire } = teammate({ 'package.json': '{"devDependencies":{"bollard":"*"}}' });
    mkdirSync(join(checkout, 'node_modules'));
    symlinkSync(projectRoot, join(checkout, 'node_modules/bollard'));
    expect(fire().stdout).toContain('no-build-config');
  });

  test('finds a global install', () => {
    const bin = scratchFolder();
    linkBollard(join(bin, 'bollard'));
    expect(teammate().fire(`${bin}:${PATH}`).stdout).toContain('no-build-config');
  });

  test('refuses when Bollard is not installed', () => {
    expect(teammate().fire()).toMatchObject({ status: 2, stderr: expect.stringContaining('install Bollard') });
  });
});

describe('doctor', () => {
  test('proves all six hooks, names the trust traps, and leaves no run behind', () => {
    const { init, doctor, cli } = site();
    init('--client', 'all');
    const { status, report } = doctor();
    expect(report.match(/\(project\) ok: The hook passes/g), report).toHaveLength(6);
    for (const trap of ['--bare', '/hooks', '--skip-trust', 'GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS'])
      expect(report).toContain(trap);
    expect([status, cli(['runs', '--all']).stdout]).toEqual([0, 'There are no runs.\n']);
  });

  test('warns of an exception whose rule is misspelt', () => {
    const exception = (rule) => `  - { rule: ${rule}, paths: [a], reason: agreed }\n`;
    const policy = `exceptions:\n${exception('no-bulid-config')}${exception('no-migrations')}`;
    const { report } = site({ '.bollard/policy.yaml': policy }).doctor();
    expect(report.match(/exception for "[\w-]+"/g)).toEqual(['exception for "no-bulid-config"']);
  });

  test('quotes only the headline of a refusal', () => {
    const { init, doctor, project } = site();
    init('--client', 'claude');
    writeFiles(project, { '.bollard/policy.yaml': 'denny: [a]\n' });
    expect(doctor().report).toMatch(/refuses everything: .*"denny"$/m);
  });

  test('warns of settings that are not strict JSON', () => {
    const { init, doctor } = site({ '.claude/settings.json': '{ // ours\n}' });
    init();
    expect(doctor().report).toContain('comments or trailing commas');
  });

  const replacing = (file, from, to) => (place) =>
    writeFiles(place.project, { [file]: place.text(file).replace(from, to) });

  test.each([
    ['no hook', ({ init }) => init('--undo'), 'None is installed'],
    ['a missing launcher', ({ project }) => rmSync(join(project, '.bollard/bollard')), 'it fails'],
    ['a hook that does nothing', replacing('.bollard/bollard', '\n', '\nexit 0\n'), 'do not reach the ledger'],
    ['a banner', replacing('.bollard/bollard', '\n', '\necho Welcome\n'), 'voids a refusal'],
    ['a matcher', replacing('.claude/settings.json', '"hooks": [', '"matcher": "Bash", "hooks": ['), 'A matcher'],
    [
      'hooks switched off',
      ({ project }) => writeFiles(project, { '.claude/settings.local.json': '{"disableAllHooks":true}' }),
      'disableAllHooks',
    ],
    ['a broken policy', replacing('.bollard/policy.yaml', 'profile: autonomous', 'profile: x'), 'policy.yaml:3'],
    ['a broken plugin', replacing('.opencode/plugins/bollard.js', 'function', 'fun ction'), 'SyntaxError'],
  ])('fails on %s', (_, spoil, cause) => {
    const place = site();
    place.init('--client', 'claude', 'opencode');
    spoil(place);
    expect(place.doctor()).toEqual({ status: 1, report: expect.stringContaining(cause) });
  });
});

test('init changes nothing when Ctrl-C stops its question to git', () => {
  const bin = scratchFolder({ git: '#!/bin/sh\nkill -INT $$\n' });
  chmodSync(join(bin, 'git'), 0o755);
  const { cli, changed } = site();
  const result = cli(['init', '--client', 'claude'], { env: { PATH: `${bin}:${PATH}` } });
  expect([result.status, result.stderr, changed()]).toEqual([2, expect.stringContaining('stopped by SIGINT'), '']);
});
