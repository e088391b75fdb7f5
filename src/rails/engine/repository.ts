// Questions that only git can answer. Each starts a process, so a rule asks only when its verdict depends on it.
import { errorCode } from '../../core/errors.js';
import { HOLE } from '../../shell/value.js';
import { GIT_TIMEOUT_MS, MAX_GIT_QUESTIONS } from './limits.js';

export class Repository {
  /** A question went unanswered, so a verdict may rest on a guess. */
  gaveUp = false;
  private readonly answers = new Map<string, string | undefined>();

  constructor(private readonly env: NodeJS.ProcessEnv) {}

  alias(name: string, cwd: string): string | undefined {
    return this.ask(cwd, 'config', '--get', `alias.${name}`);
  }

  currentBranch(cwd: string): string | undefined {
    return this.ask(cwd, 'symbolic-ref', '--short', '-q', 'HEAD');
  }

  /** The remote's branch that a bare `git push` goes to. */
  pushBranch(cwd: string): string | undefined {
    return this.ask(cwd, 'rev-parse', '--abbrev-ref', '@{push}')?.replace(/^[^/]+\//, '');
  }

  hasBranch(name: string, cwd: string): boolean {
    return this.ask(cwd, 'show-ref', '--verify', `refs/heads/${name}`) !== undefined;
  }

  /** Whether a remote has any of the commits that these revisions select. */
  isAnyPushed(revisions: readonly string[], cwd: string): boolean {
    if (revisions.some((revision) => revision.startsWith('-'))) return false;
    const all = this.ask(cwd, 'rev-list', '--count', ...revisions, '--');
    return all !== this.ask(cwd, 'rev-list', '--count', ...revisions, '--not', '--remotes', '--');
  }

  isTracked(path: string, cwd: string): boolean {
    return this.ask(cwd, 'ls-files', '--error-unmatch', '--', path) !== undefined;
  }

  isIgnored(path: string, cwd: string): boolean {
    return this.ask(cwd, 'check-ignore', '--', path) !== undefined;
  }

  private ask(cwd: string, ...args: string[]): string | undefined {
    const key = [cwd, ...args].join('\n');
    if (key.includes(HOLE) || key.includes('\0')) return undefined;
    this.gaveUp ||= this.answers.size >= MAX_GIT_QUESTIONS;
    if (!this.answers.has(key) && !this.gaveUp) {
      // Not imported, since loading it costs every call of the hook a millisecond.
      const { spawnSync } = process.getBuiltinModule('node:child_process');
      const options = { cwd, env: this.env, encoding: 'utf8', timeout: GIT_TIMEOUT_MS } as const;
      const { status, stdout, error } = spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], options);
      this.gaveUp = errorCode(error) === 'ETIMEDOUT';
      this.answers.set(key, status === 0 ? stdout.trim() : undefined);
    }
    return this.answers.get(key);
  }
}
