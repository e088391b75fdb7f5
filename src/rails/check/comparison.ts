// Which two trees are compared.
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, rmSync, statSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BollardError } from '../../core/errors.js';
import type { Repository } from './repository.js';
import type { CheckOptions, CheckResult } from './result.js';

export interface Comparison extends Pick<CheckResult, 'compared' | 'base' | 'head'> {
  from: string;
  to: string;
  /** The commit that is being merged in, whose own changes are not the committer's. */
  merging?: string;
}

export async function withComparison<Result>(
  repository: Repository,
  options: CheckOptions,
  use: (comparison: Comparison) => Promise<Result>,
): Promise<Result> {
  if (options.base !== undefined) {
    if (options.staged) throw new BollardError('pass --staged or --base, not both');
    return use(compareCommits(repository, options.base, options.head ?? 'HEAD'));
  }
  if (options.head !== undefined)
    throw new BollardError('--head needs --base', { advice: 'Name the commit to compare it with.' });
  if (options.staged) return use(compareIndex(repository, 'staged'));
  const scratch = mkdtempSync(join(tmpdir(), 'bollard-check-'));
  const discard = (): void => rmSync(scratch, { recursive: true, force: true });
  // Ctrl-C ends the process without reaching `finally`.
  process.once('exit', discard);
  try {
    stageEverythingIn(scratch, repository);
    return await use(compareIndex(repository, 'working-tree'));
  } finally {
    discard();
    process.off('exit', discard);
  }
}

/** The change starts where the two histories part. The policy is the base's latest, so a revoked key stays revoked. */
function compareCommits(repository: Repository, baseName: string, headName: string): Comparison {
  const advice = 'Nothing was checked. In a shallow clone, fetch the whole history (`fetch-depth: 0`).';
  const commitNamed = (name: string): string => {
    const commit = repository.commit(name);
    if (commit === undefined) throw new BollardError(`there is no commit "${name}"`, { advice });
    return commit;
  };
  const [base, head] = [commitNamed(baseName), commitNamed(headName)];
  const from = repository.find(['merge-base', base, head]);
  if (from === undefined) throw new BollardError(`${baseName} and ${headName} share no history`, { advice });
  return { compared: 'commits', base, head, from, to: head };
}

function compareIndex(repository: Repository, compared: Comparison['compared']): Comparison {
  const base = repository.commit('HEAD') ?? null;
  const from = base ?? repository.text(['hash-object', '-t', 'tree', '--stdin'], '');
  const merging = existsSync(join(repository.gitFolder, 'MERGE_HEAD')) ? repository.commit('MERGE_HEAD') : undefined;
  return { compared, base, head: null, from, to: repository.text(['write-tree']), merging };
}

/** Into an index and an object store of its own, so that the repository keeps nothing, least of all a secret. */
function stageEverythingIn(scratch: string, repository: Repository): void {
  const [index, objects] = [join(scratch, 'index'), join(scratch, 'objects')];
  const realIndex = join(repository.gitFolder, 'index');
  if (existsSync(realIndex)) {
    copyFileSync(realIndex, index);
    // Git rereads a file that is as new as the index, so the copy must keep its time.
    const { atime, mtime } = statSync(realIndex);
    utimesSync(index, atime, mtime);
  }
  mkdirSync(objects);
  repository.setVariables({
    GIT_INDEX_FILE: index,
    GIT_OBJECT_DIRECTORY: objects,
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(repository.commonFolder, 'objects')),
  });
  repository.text(['-c', 'core.safecrlf=false', '-c', 'core.splitIndex=false', 'add', '--all']);
}
