// Git's plumbing only: it reads objects as they are stored, so no attribute, driver or setting changes what is seen.
import { spawnSync } from 'node:child_process';
import { dirname, resolve } from 'node:path';
import { BollardError, errorCode } from '../../core/errors.js';
import { oneLine } from '../../core/escape.js';
import { MiB } from '../../core/limits.js';
import { MAX_FILE_BYTES, MAX_TOTAL_BYTES } from './limits.js';

export interface TreeEntry {
  path: string;
  mode: string;
  id: string;
}

/** With both sides and two paths, it is a rename. */
export interface EntryChange {
  before?: TreeEntry;
  after?: TreeEntry;
}

export const LINK_MODE = '120000';
export const SUBMODULE_MODE = '160000';

const RAW_DIFF = ['-r', '-z', '--raw', '--no-abbrev', '--find-renames', '--ignore-submodules=none'];

export class Repository {
  readonly root: string;
  readonly gitFolder: string;
  /** The folder that all its worktrees share. */
  readonly commonFolder: string;
  private readonly env: NodeJS.ProcessEnv = { ...process.env, GIT_NO_REPLACE_OBJECTS: '1', LC_ALL: 'C' };
  private readonly contents = new Map<string, Buffer | undefined>();
  private bytesLeft = MAX_TOTAL_BYTES;

  constructor(cwd: string) {
    this.root = cwd;
    const [root = '', gitFolder = '', common = ''] = this.text([
      'rev-parse',
      '--show-toplevel',
      '--absolute-git-dir',
      '--git-common-dir',
    ]).split('\n');
    this.root = resolve(root);
    this.gitFolder = gitFolder;
    this.commonFolder = resolve(cwd, common);
  }

  get mainWorktree(): string {
    return dirname(this.commonFolder);
  }

  /** For every later command. */
  setVariables(variables: Record<string, string>): void {
    Object.assign(this.env, variables);
  }

  text(args: readonly string[], input?: string): string {
    return this.run(args, input).toString().trimEnd();
  }

  /** Undefined where git answers that there is none. */
  find(args: readonly string[]): string | undefined {
    return this.run(args, undefined, [0, 1]).toString().trimEnd() || undefined;
  }

  commit(revision: string): string | undefined {
    return this.find(['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`]);
  }

  timeOf(commit: string): Date {
    return new Date(Number(this.text(['rev-list', '-1', '--timestamp', commit]).split(' ')[0]) * 1000);
  }

  changes(from: string, to: string): EntryChange[] {
    return parseRawDiff(this.run(['diff-tree', ...RAW_DIFF, from, to]).toString());
  }

  /** What each of these commits changed. Merges show nothing. */
  changesIn(commits: readonly string[]): EntryChange[] {
    const args = ['diff-tree', '--stdin', '--no-commit-id', '--root', ...RAW_DIFF];
    return parseRawDiff(this.run(args, `${commits.join('\n')}\n`).toString());
  }

  entries(tree: string, ...paths: string[]): TreeEntry[] {
    const records = this.run(['ls-tree', '-r', '-z', tree, '--', ...paths])
      .toString()
      .split('\0')
      .slice(0, -1);
    return records.map((record) => {
      const tab = record.indexOf('\t');
      const [mode = '', , id = ''] = record.slice(0, tab).split(' ');
      return { mode, id, path: record.slice(tab + 1) };
    });
  }

  filesWith(text: string, tree: string): Set<string> {
    const names =
      this.find(['grep', '--no-color', '--no-textconv', '--text', '-l', '-z', '-F', '-e', text, tree, '--']) ?? '';
    return new Set(names.split('\0').map((name) => name.slice(tree.length + 1)));
  }

  /** Undefined when the file is past a limit. */
  content(entry: TreeEntry): Buffer | undefined {
    this.load([entry]);
    return this.contents.get(entry.id);
  }

  /** Reads many files at once, for `content` to give out. */
  load(entries: readonly TreeEntry[]): void {
    for (const { id, mode } of entries)
      if (mode === SUBMODULE_MODE) this.contents.set(id, Buffer.from(`Subproject commit ${id}\n`));
    const ids = [...new Set(entries.map(({ id }) => id))].filter((id) => !this.contents.has(id));
    if (ids.length === 0) return;
    for (const id of ids) this.contents.set(id, undefined);
    const chosen = this.affordable(ids);
    const output = this.run(['cat-file', '--batch=', '--buffer'], chosen.map(({ id }) => `${id}\n`).join(''));
    let at = 0;
    // Each object stands between an empty header line and a line break.
    for (const { id, size } of chosen) {
      this.contents.set(id, output.subarray(at + 1, at + 1 + size));
      at += size + 2;
    }
  }

  /** Smallest first, so that large files cannot crowd out the rest. */
  private affordable(ids: readonly string[]): { id: string; size: number }[] {
    const sizes = this.text(['cat-file', '--batch-check=%(objectsize)', '--buffer'], `${ids.join('\n')}\n`).split('\n');
    const objects = ids.map((id, index) => ({ id, size: Number(sizes[index]) }));
    const missing = objects.find(({ size }) => Number.isNaN(size));
    if (missing)
      throw new BollardError(`git does not have the object ${missing.id}`, {
        advice: 'Nothing was checked. Fetch it, or run `git fsck`.',
      });
    return objects
      .sort((one, other) => one.size - other.size)
      .filter(({ size }) => size <= MAX_FILE_BYTES && (this.bytesLeft -= size) >= 0);
  }

  private run(args: readonly string[], input?: string, exits = [0]): Buffer {
    const git = spawnSync('git', args, { cwd: this.root, env: this.env, input, maxBuffer: MAX_TOTAL_BYTES + 32 * MiB });
    if (git.status !== null && exits.includes(git.status)) return git.stdout;
    if (errorCode(git.error) === 'ENOENT')
      throw new BollardError('git was not found', { advice: 'Install it, or put it on PATH.' });
    const cause = oneLine(git.error?.message ?? (git.signal ? stoppedBy(git.signal) : git.stderr.toString()), 300);
    if (cause.includes('not a git repository')) {
      throw new BollardError('not inside a git repository', {
        file: this.root,
        advice: 'Run it in the repository that has the change.',
      });
    }
    const command = args.find((word) => /^[a-z][a-z-]*$/.test(word));
    const advice = cause.includes('unmerged') ? 'Resolve the conflicts and stage them first.' : 'Nothing was checked.';
    throw new BollardError(`git ${command} failed: ${cause}`, { advice });
  }
}

function stoppedBy(signal: NodeJS.Signals): string {
  return signal === 'SIGXFSZ' ? 'the file would pass the size limit of this process' : `it was stopped by ${signal}`;
}

/** Each record is `:MODE MODE ID ID STATUS`, and then one path, or two for a rename. */
function parseRawDiff(output: string): EntryChange[] {
  const fields = output.split('\0');
  const changes: EntryChange[] = [];
  for (let at = 0; at + 1 < fields.length;) {
    const [oldMode = '', newMode = '', oldId = '', newId = '', status = ''] = (fields[at++] ?? '').slice(1).split(' ');
    const oldPath = fields[at++] ?? '';
    const newPath = status.startsWith('R') ? (fields[at++] ?? '') : oldPath;
    changes.push({
      before: status === 'A' ? undefined : { path: oldPath, mode: oldMode, id: oldId },
      after: status === 'D' ? undefined : { path: newPath, mode: newMode, id: newId },
    });
  }
  return changes;
}
