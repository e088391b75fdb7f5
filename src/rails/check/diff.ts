// The change, as texts.
import { posix } from 'node:path';
import { decodeText, isBinary } from '../../core/decode.js';
import { BollardError } from '../../core/errors.js';
import { tooLarge } from '../../core/limits.js';
import { groupBy } from '../../core/values.js';
import type { Project } from '../soft/index.js';
import type { Comparison } from './comparison.js';
import { MAX_CHANGED_FILES, MAX_FILE_BYTES } from './limits.js';
import type { EntryChange, Repository, TreeEntry } from './repository.js';
import type { ChangedFile } from './result.js';

/** A rename is two of these: a deletion, and a new file that has `moved`. */
export interface FileChange extends ChangedFile {
  /** The mode and object of each side, which identify the change exactly. */
  identity: string;
  /** The mode that it is left with. */
  mode?: string;
  /** The text that it had under its old name. */
  moved?: string;
  /** What it is left with is past a limit, so `after` is only a stand-in. */
  unread: boolean;
}

const RUNS_JOINED_AT_ONCE = 1000;

export class Diff {
  readonly files: FileChange[];
  private readonly trees = new Map<string, Map<string, TreeEntry>>();

  constructor(
    readonly repository: Repository,
    readonly comparison: Comparison,
  ) {
    const { from, to, merging } = comparison;
    const changes = repository.changes(from, to);
    this.files = this.read(merging ? this.notFrom(merging, changes) : changes);
  }

  read(changes: readonly EntryChange[]): FileChange[] {
    if (changes.length > MAX_CHANGED_FILES) {
      throw new BollardError(`the change has more than ${MAX_CHANGED_FILES} files`, {
        advice: 'Nothing was checked. Split it.',
      });
    }
    this.repository.load(
      changes.flatMap(({ before, after }) => [before, after]).filter((entry) => entry !== undefined),
    );
    return changes.flatMap(({ before, after }) => {
      if (!before || !after || before.path === after.path) return [this.fileChange(before, after)];
      return [this.fileChange(before, undefined), { ...this.fileChange(undefined, after), moved: this.textOf(before) }];
    });
  }

  /** Every file of a tree, by path. */
  tree(name: string): ReadonlyMap<string, TreeEntry> {
    const tree = this.trees.get(name) ?? new Map(this.repository.entries(name).map((entry) => [entry.path, entry]));
    this.trees.set(name, tree);
    return tree;
  }

  /** A file that governs the check, as the base has it. */
  fromBase(path: string): string | undefined {
    const { base } = this.comparison;
    const entry = base === null ? undefined : this.repository.entries(base, path).find((found) => found.path === path);
    if (!entry) return undefined;
    const content = this.repository.content(entry);
    if (!content) throw tooLarge(path, MAX_FILE_BYTES);
    return decodeText(content);
  }

  /** The project as the change leaves it. */
  project(): Project {
    const tree = (): ReadonlyMap<string, TreeEntry> => this.tree(this.comparison.to);
    let folders: Map<string, string[]> | undefined;
    return {
      read: (path) => {
        const entry = tree().get(path);
        return entry && this.textOf(entry);
      },
      list: (folder) => {
        folders ??= groupBy(tree().keys(), (path) => posix.dirname(path));
        return (folders.get(folder) ?? []).map((path) => posix.basename(path));
      },
    };
  }

  private notFrom(merging: string, changes: readonly EntryChange[]): EntryChange[] {
    const theirs = this.tree(merging);
    return changes.filter(({ before, after }) =>
      after ? theirs.get(after.path)?.id !== after.id : theirs.has(before?.path ?? ''),
    );
  }

  private fileChange(before: TreeEntry | undefined, after: TreeEntry | undefined): FileChange {
    const content = after && this.repository.content(after);
    return {
      path: (after ?? before)?.path ?? '',
      before: before && this.textOf(before),
      after: after && this.textOf(after),
      binary: content !== undefined && isBinary(content),
      identity: [before, after].map((entry) => (entry ? `${entry.mode}:${entry.id}` : 'absent')).join(' '),
      mode: after?.mode,
      unread: after !== undefined && content === undefined,
    };
  }

  private textOf(entry: TreeEntry): string {
    const content = this.repository.content(entry);
    if (!content) return `unread ${entry.id}\n`;
    return isBinary(content) ? `${readableRuns(content)}\nbinary ${entry.id}\n` : decodeText(content);
  }
}

/** One zero byte makes a file binary, and must not hide what else it holds. */
function readableRuns(content: Buffer): string {
  const pieces: string[] = [];
  let runs: string[] = [];
  for (const [run] of content.toString('latin1').matchAll(/[\t -~]{8,4096}/g)) {
    // Joined as they come, since millions of short strings take several times the file's size.
    if (runs.length === RUNS_JOINED_AT_ONCE) {
      pieces.push(runs.join('\n'));
      runs = [];
    }
    runs.push(run);
  }
  return [...pieces, runs.join('\n')].join('\n');
}
