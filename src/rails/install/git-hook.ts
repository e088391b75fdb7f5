// The git pre-commit hook that runs `bollard check --staged`, beside whatever the hook already does.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { BollardError } from '../../core/errors.js';
import { PROJECT_LAUNCHER } from '../policy/policy.js';

const SHEBANG = '#!/bin/sh\n';
// Branches and worktrees share the hook, and one from before `init` has no launcher.
const GIT_HOOK_LINE = `[ ! -f ${PROJECT_LAUNCHER} ] || sh ${PROJECT_LAUNCHER} check --staged || exit # bollard init\n`;

export interface GitHook {
  file: string;
  /** Husky runs its scripts with `sh`, so they need not be executable. */
  isHusky: boolean;
  /** In a folder that other repositories use too. */
  isShared: boolean;
}

/** Undefined outside a repository. */
export function findGitHook(root: string): GitHook | undefined {
  const git = spawnSync('git', ['rev-parse', '--git-path', 'hooks', '--git-common-dir'], {
    cwd: root,
    encoding: 'utf8',
  });
  // Ctrl-C reaches git too, and must not pass for the answer that there is no repository.
  if (git.signal) throw new BollardError(`git was stopped by ${git.signal}`, { advice: 'Nothing was changed.' });
  if (git.status !== 0) return undefined;
  const [folder = '', gitFolder = ''] = git.stdout.split('\n').map((path) => resolve(root, path));
  const isHusky = basename(folder) === '_' && basename(dirname(folder)) === '.husky';
  const isShared = ![root, gitFolder].some((owner) => folder.startsWith(owner + sep));
  return { file: join(isHusky ? dirname(folder) : folder, 'pre-commit'), isHusky, isShared };
}

/** Why the line cannot be added to this hook, if it cannot. */
export function obstacleIn(hook: GitHook, text: string | undefined): string | undefined {
  if (hook.isShared) return 'other repositories share it';
  if (text === undefined) return undefined;
  if (text.includes('\0') || (text.startsWith('#!') && !/\b(?:ba|da|k|z)?sh\b/.test(firstLine(text)))) {
    return 'it is not a shell script';
  }
  return gitRuns(hook) ? undefined : 'it is not executable, so git does not run it';
}

export function gitRuns({ file, isHusky }: GitHook): boolean {
  return isHusky || process.platform === 'win32' || (statSync(file).mode & 0o100) !== 0;
}

/** The line goes first, since the script may end in `exec` or `exit`. */
export function withCheck(text: string | undefined): string {
  if (text === undefined) return SHEBANG + GIT_HOOK_LINE;
  if (text.includes(GIT_HOOK_LINE)) return text;
  if (!text.startsWith('#!')) return GIT_HOOK_LINE + text;
  const shebang = firstLine(text);
  return `${shebang}\n${GIT_HOOK_LINE}${text.slice(shebang.length + 1)}`;
}

export function withoutCheck(text: string | undefined): string | undefined {
  return text === SHEBANG + GIT_HOOK_LINE ? undefined : text?.replace(GIT_HOOK_LINE, '');
}

function firstLine(text: string): string {
  return text.split('\n', 1)[0] ?? '';
}
