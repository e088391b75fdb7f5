import { execFileSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from './cli.js';
import { git, scratchFolder } from './files.js';

/** The project's files as they are now, committed to a repository of their own, so that a test cannot disturb the checkout. */
export function copyOfProject() {
  const copy = scratchFolder();
  const listed = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: projectRoot,
    encoding: 'utf8',
  });
  for (const path of listed.split('\0'))
    if (path && existsSync(join(projectRoot, path))) cpSync(join(projectRoot, path), join(copy, path));
  git(copy, 'init', '-q', '-b', 'main');
  git(copy, 'add', '-A');
  git(copy, 'commit', '-q', '-m', 'Start');
  return copy;
}
