import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bollard } from '../support/cli.js';
import { git, scratchFolder, scratchRepository, writeFiles } from '../support/files.js';

/** A repository on the branch `work`, with a home of its own. */
export function project(files = {}, root = scratchRepository({ 'README.md': 'A project.\n', ...files })) {
  git(root, 'checkout', '-q', '-b', 'work');
  const env = { HOME: scratchFolder() };
  const run = (args, options) => bollard(args, { cwd: root, env, ...options });
  const stage = (changed = {}) => {
    writeFiles(root, changed);
    git(root, 'add', '-A');
  };
  const commit = (changed) => {
    stage(changed);
    git(root, 'commit', '-q', '-m', 'Change');
    return git(root, 'rev-parse', 'HEAD');
  };
  const check = (...args) => {
    const { status, stdout, stderr } = run(['check', '--format', 'json', ...args]);
    if (stdout === '') throw new Error(stderr);
    const result = JSON.parse(stdout);
    const failing = result.findings.filter(({ level, cleared }) => level === 'error' && !cleared);
    return { ...result, status, failing: failing.map(({ rule, file }) => (file ? `${rule} ${file}` : rule)) };
  };
  return { root, env, run, stage, commit, check };
}

export function sshKey() {
  const file = join(scratchFolder(), 'key');
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-C', 'test', '-f', file]);
  return { file, policy: `signers:\n  - name: reviewer\n    key: ${readFileSync(`${file}.pub`, 'utf8')}` };
}

export const DOCKERFILE = { Dockerfile: 'FROM scratch\n' };
export const BUILD_HIT = 'no-build-config Dockerfile';
