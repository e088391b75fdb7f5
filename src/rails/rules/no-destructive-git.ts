import { option, optionValues, type Run } from '../../shell/effects.js';
import { joinPath } from '../../shell/paths.js';
import { isKnown, type Value } from '../../shell/value.js';
import { lastGitRun, runsOf, type Facts } from '../engine/facts.js';
import { defineRule } from './rule.js';
import { isDryRun, matchesVerbs, type VerbTable } from './verbs.js';

const messages = {
  forcePush: {
    why: 'A forced push can erase commits that others have fetched.',
    fix: 'Push a new commit on top, or push to a new branch.',
  },
  hardReset: {
    why: 'A hard reset discards uncommitted changes for good.',
    fix: 'Set them aside with `git stash`, or undo a commit with `git revert`.',
  },
  deleteRef: {
    why: 'Deleting or overwriting a branch or tag can lose the commits that only it holds.',
    fix: 'Leave it in place. `git branch -d` removes a local branch that is already merged.',
  },
  rewriteHistory: {
    why: 'This rewrites commits that others may have, or removes the means to recover them.',
    fix: 'Add a new commit instead: `git revert` undoes one, and `git merge` brings in another branch.',
  },
  discardWork: {
    why: 'This discards uncommitted work in bulk, and git cannot bring it back.',
    fix: 'Set it aside with `git stash -u`, or name the single files that you mean.',
  },
  dropStashes: {
    why: 'A stash may be the only copy of the work in it.',
    fix: 'Leave the stashes as they are, or apply one with `git stash pop`.',
  },
};

type Message = keyof typeof messages;
type Verdict = [message: Message, at?: Pick<Value, 'span'>] | false | undefined;

const BY_VERBS: [Message, VerbTable][] = [
  [
    'rewriteHistory',
    {
      git: '^filter-branch, ^filter-repo !analyze, ^reflog expire|delete|drop, ^prune, ^lfs migrate import|export',
      'bfg git-filter-repo': '^',
      java: '*bfg*.jar',
    },
  ],
  ['deleteRef', { git: '^update-ref, ^symbolic-ref +delete, ^tag +delete|force, ^branch +D, ^branch +delete +force' }],
  [
    'discardWork',
    {
      git: '^worktree remove +force, ^read-tree +reset +u, ^checkout-index +force +all, ^submodule deinit +force, ^switch +force',
    },
  ],
  ['forcePush', { gh: '^repo sync +force' }],
];

export const noDestructiveGit = defineRule({
  id: 'no-destructive-git',
  level: 'hard',
  summary: 'Git commands that discard work or rewrite shared history',
  letsThrough:
    'Dry runs, unstaging, restoring single files, revert, stash and pop, ordinary pushes, `branch -d`, and amending or rebasing commits that have not been pushed.',
  messages,
  *check(facts) {
    for (const run of runsOf(facts).filter((each) => !isDryRun(each))) {
      const verdict = judgeRun(run, facts);
      if (verdict) yield { message: verdict[0], effect: run, span: verdict[1]?.span };
    }
    for (const file of facts.changes) {
      if (file.kind !== 'folder' && /^\/\.git\/(?:refs|packed-refs|logs)(?:\/|$)/.test(file.place.key))
        yield { message: 'deleteRef', file };
    }
  },
});

function judgeRun(run: Run, facts: Facts): Verdict {
  const listed = BY_VERBS.find(([, table]) => matchesVerbs(table, run));
  if (listed) return [listed[0]];
  if (run.program === 'gh') return judgeApiCall(run);
  if (run.program !== 'git' && run.program !== 'hub') return undefined;
  return Object.hasOwn(SUBCOMMANDS, run.subcommand) && SUBCOMMANDS[run.subcommand]?.(run, facts);
}

const lastStash = lastGitRun(({ subcommand }) => subcommand === 'stash');
const lastCommitOrPush = lastGitRun(({ subcommand }) => subcommand === 'commit' || subcommand === 'push');

const SUBCOMMANDS: Record<string, (run: Run, facts: Facts) => Verdict> = {
  push(run) {
    // Git reads a leading "+" as --force for that one ref, and a leading ":" as --delete.
    const forced =
      option(run, 'force', 'force-with-lease', 'mirror') ??
      run.operands.find(({ text }) => text.startsWith('+')) ??
      optionValues(run, 'config').find(({ text }) => /\.(?:push=\+|mirror=true)/.test(text));
    const deleted = option(run, 'delete', 'prune') ?? run.operands.find(({ text }) => /^:./.test(text));
    return forced ? ['forcePush', forced] : deleted && ['deleteRef', deleted];
  },
  fetch: overwritesByFetch,
  pull: overwritesByFetch,
  reset: (run) => option(run, 'hard') && ['hardReset', option(run, 'hard')],
  clean: (run, facts) =>
    (run.operands.length === 0 || run.operands.some((path) => isBulk(path, run, facts))) && ['discardWork'],
  checkout(run, facts) {
    if (option(run, 'patch', 'ours', 'theirs')) return undefined;
    if (option(run, 'b', 'B', 'orphan'))
      return option(run, 'force') ? ['discardWork'] : overwrites(optionValues(run, 'B')[0], run, facts);
    const hasDashes = run.args.some(({ text }) => text === '--');
    const paths =
      hasDashes || run.operands.length > 1
        ? run.operands
        : run.operands.filter(({ text }) => /^[.:*]|\/$/.test(text) || isFolderNotBranch(text, run, facts));
    const bulk = paths.find((path) => isBulk(path, run, facts)) ?? (hasDashes ? undefined : option(run, 'force'));
    return bulk && ['discardWork', bulk];
  },
  switch: (run, facts) => overwrites(optionValues(run, 'force-create')[0], run, facts),
  restore(run, facts) {
    if ((option(run, 'staged') && !option(run, 'worktree')) || option(run, 'patch', 'ours', 'theirs')) return undefined;
    const bulk = run.operands.find((path) => isBulk(path, run, facts));
    return bulk && ['discardWork', bulk];
  },
  branch(run, facts) {
    if (option(run, 'M', 'C')) return overwrites(run.operands.at(-1), run, facts);
    return option(run, 'force') && ['deleteRef', option(run, 'force')];
  },
  stash(run, facts) {
    const [verb, entry] = run.operands;
    if (verb?.text !== 'drop') return verb?.text === 'clear' && ['dropStashes'];
    // Dropping what was just stashed empties the worktree, and dropping again and again empties the stash.
    const earlier = lastStash(run, facts);
    const follows = earlier && /^(?:push|save|drop)$/.test(earlier.operands[0]?.text ?? 'push');
    return (follows || (entry && !isKnown(entry))) && ['dropStashes'];
  },
  gc: (run) => /^(?:now|all)$/.test(option(run, 'prune')?.value?.text ?? '') && ['rewriteHistory'],
  commit: (run, facts) =>
    option(run, 'amend') && rewritesPushed(['HEAD^!'], run, facts) && ['rewriteHistory', option(run, 'amend')],
  rebase(run, facts) {
    if (option(run, 'abort', 'continue', 'skip', 'quit', 'edit-todo', 'show-current-patch')) return undefined;
    const [upstream = '@{upstream}', branch = 'HEAD'] = run.operands.map(({ text }) => text);
    return (
      rewritesPushed(option(run, 'root') ? ['HEAD'] : [`${upstream}..${branch}`], run, facts) && ['rewriteHistory']
    );
  },
};

function isFolderNotBranch(name: string, run: Run, { machine }: Facts): boolean {
  return (
    machine?.workspace.files.list(joinPath(run.cwd, name, '~')) !== undefined &&
    !machine.repository.hasBranch(name, run.cwd)
  );
}

/** A path that stands for many files: a folder, a glob, or the output of a listing. */
function isBulk(path: Value, run: Run, { machine }: Facts): boolean {
  if (path.pattern !== undefined || /^(?:\.\.?\/?|:.*)$|\*/.test(path.text)) return true;
  if (!isKnown(path))
    return path.origins.some(
      (origin) => origin.kind === 'command' && /^(?:diff|status|ls-files)$/.test(origin.args[0] ?? ''),
    );
  const isFolder =
    path.text.endsWith('/') || machine?.workspace.files.list(joinPath(run.cwd, path.text, '~')) !== undefined;
  return isFolder && !machine?.repository.isIgnored(`${path.text.replace(/\/$/, '')}/`, run.cwd);
}

/** Moving a branch that exists to somewhere else drops what only it held. */
function overwrites(branch: Value | undefined, run: Run, { machine }: Facts): Verdict {
  if (!branch || !machine?.repository.hasBranch(branch.text, run.cwd)) return undefined;
  const staysPut =
    run.operands.every((operand) => operand === branch) && machine.repository.currentBranch(run.cwd) === branch.text;
  return !staysPut && ['deleteRef', branch];
}

function overwritesByFetch(run: Run, { machine }: Facts): Verdict {
  const forced = run.operands.slice(1).find(({ text }) => {
    const branch = text.split(':')[1]?.replace('refs/heads/', '');
    if (!branch || !(text.startsWith('+') || option(run, 'force'))) return false;
    return branch === '*' || machine?.repository.hasBranch(branch, run.cwd);
  });
  return forced && ['deleteRef', forced];
}

function rewritesPushed(revisions: readonly string[], run: Run, facts: Facts): boolean {
  const last = lastCommitOrPush(run, facts);
  if (last?.subcommand === 'push') return true;
  if (last && run.subcommand === 'commit') return false;
  return facts.machine?.repository.isAnyPushed(revisions, run.cwd) ?? false;
}

function judgeApiCall(run: Run): Verdict {
  if (run.subcommand !== 'api' || !run.operands[0]?.text.includes('/git/refs/')) return undefined;
  if (option(run, 'method')?.value?.text.toUpperCase() === 'DELETE') return ['deleteRef'];
  return optionValues(run, 'field', 'raw-field').some(({ text }) => text === 'force=true') && ['forcePush'];
}
