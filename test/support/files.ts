import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** A new folder holding these files. The run's temp folder is removed at its end. */
export function scratchFolder(files = {}) {
  const folder = realpathSync(mkdtempSync(join(process.env.BOLLARD_TEST_TMP ?? tmpdir(), 't-')));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(root, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
}

export function git(cwd, ...args) {
  const identity = ['-c', 'user.name=dev', '-c', 'user.email=dev@example.test'];
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  return execFileSync('git', [...identity, ...args], { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();
}

/** A new repository on `main`, with these files in its first commit. */
export function scratchRepository(files = {}) {
  const folder = scratchFolder(files);
  git(folder, 'init', '-q', '-b', 'main');
  git(folder, 'add', '-A');
  git(folder, 'commit', '-q', '--allow-empty', '-m', 'Start');
  return folder;
}
