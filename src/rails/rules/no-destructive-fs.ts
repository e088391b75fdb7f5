import { baseName, folderName, isWithin } from '../../shell/paths.js';
import type { Facts, FileChange } from '../engine/facts.js';
import { grantsAny } from '../paths/globs.js';
import { defineRule } from './rule.js';

const NARROWER = 'Delete only the files, build output or temp folders that you mean, by name.';
const GIT_INTERNALS = /^\/\.git(?:$|\/(?:objects|refs|logs|modules|worktrees|head$|index$|packed-refs$|[*\ufffc]))/;

export const noDestructiveFs = defineRule({
  id: 'no-destructive-fs',
  level: 'hard',
  summary: 'Deleting the repository, `.git`, the home folder or a system path, and writing to system files or devices',
  letsThrough: 'Build output, temp folders, and files and folders inside the repository.',
  messages: {
    repository: { why: 'This would delete or empty the whole repository.', fix: NARROWER },
    gitFolder: { why: '`.git` holds the history, and all work that has not been pushed.', fix: 'Leave `.git` to git.' },
    home: { why: "This would delete the user's home folder, or a folder in it.", fix: NARROWER },
    system: { why: 'This would delete a part of the system.', fix: NARROWER },
    systemWrite: {
      why: 'This would change a system file or a device.',
      fix: 'Work inside the repository or a temp folder, and tell the user what the system needs.',
    },
  },
  *check(facts) {
    const emptied = emptiedRepository(facts);
    if (emptied) yield { message: 'repository', file: emptied, target: 'path:.' };
    for (const file of facts.changes) {
      const { area, key } = file.place;
      const isGranted = grantsAny(facts.policy.paths.allow ?? [], file.place);
      if (area === 'repository' && GIT_INTERNALS.test(key) && file.kind !== 'folder' && !key.endsWith('.lock')) {
        yield { message: 'gitFolder', file };
      } else if (file.kind === 'delete' || (file.kind === 'metadata' && file.recursive && area !== 'repository')) {
        const message = whatIsDeleted(file, facts, isGranted);
        if (message) yield { message, file, ...(message === 'repository' && { target: 'path:.' }) };
      } else if (area === 'system' && !isGranted) yield { message: 'systemWrite', file };
    }
  },
});

function whatIsDeleted(
  file: FileChange,
  { machine }: Facts,
  isGranted: boolean,
): 'repository' | 'home' | 'system' | undefined {
  if (!machine) return undefined;
  const { root, home } = machine.workspace;
  const { area, absolute, path } = file.place;
  if (area === 'system' && (!isGranted || absolute === '/')) return 'system';
  const whole = sweeps(file) ? folderName(absolute) : absolute;
  if (!file.recursive && !sweeps(file)) return undefined;
  if (isWithin(home, whole)) return 'home';
  if (isWithin(root, whole) || (area === 'repository' && path === '.' && !isLinkedWorktree(absolute, root)))
    return 'repository';
  if (!file.recursive || isGranted) return undefined;
  if (area === 'elsewhere') return 'system';
  return area === 'home' ? 'home' : undefined;
}

function isLinkedWorktree(folder: string, root: string): boolean {
  return isWithin(folder, root) && folder !== root;
}

/** It is one of the names of `FOLDER/*`, so the whole folder is being emptied. */
function sweeps({ pattern, place }: FileChange): boolean {
  return /^(?:\*+|\.\*|\*\.\*|\.\[[!^]\.\]\*)$/.test(baseName(pattern ?? place.absolute)) && place.area !== 'unknown';
}

/** Naming everything in the repository, one by one, empties it too. */
function emptiedRepository({ changes, machine }: Facts): FileChange | undefined {
  const deletions = changes.filter(
    ({ kind, moved, place }) => kind === 'delete' && !moved && place.area === 'repository',
  );
  if (deletions.length < 3 || !machine) return undefined;
  const deleted = new Set(deletions.map(({ place }) => place.path));
  const { files, root } = machine.workspace;
  const isGone = (path: string): boolean =>
    deleted.has(path) || !!files.list(`${root}/${path}`)?.every((name) => isGone(`${path}/${name}`));
  const visible = files.list(root)?.filter((name) => !name.startsWith('.') && name !== 'node_modules') ?? [];
  return visible.length >= 3 && visible.every(isGone) ? deletions[0] : undefined;
}
