import { MAX_WALKED_ENTRIES } from './limits.js';
import type { Files } from './read-options.js';
import { hasWildcard, matchesWildcard } from './wildcard.js';

export interface Entry {
  /** From the folder that is walked. */
  path: string;
  isFolder: boolean;
  depth: number;
}

/** Listed but not entered: they are huge, and hold nothing that a person wrote. */
const GENERATED = new Set(['node_modules', '.git', '.venv', 'venv', '__pycache__', '.next', '.tox', 'site-packages']);

/** What lies under a folder, nearest first. It is not `complete` when there is more than the limit. */
export function walk(files: Files, folder: string, maxDepth = Infinity): { entries: Entry[]; complete: boolean } {
  const entries: Entry[] = [];
  const queue = [{ prefix: '', names: files.list(folder) ?? [], depth: 1 }];
  for (const { prefix, names, depth } of queue) {
    for (const name of names) {
      if (entries.length >= MAX_WALKED_ENTRIES) return { entries, complete: false };
      const path = prefix + name;
      const inside = files.list(`${folder}/${path}`);
      entries.push({ path, isFolder: inside !== undefined, depth });
      if (inside && depth < maxDepth && !GENERATED.has(name))
        queue.push({ prefix: `${path}/`, names: inside, depth: depth + 1 });
    }
  }
  return { entries, complete: true };
}

/** The names that a glob matches, spelled as the shell would. `locate` turns such a name into a path for `files`. */
export function expandGlob(pattern: string, files: Files, locate: (name: string) => string): string[] {
  const segments = pattern.split('/');
  let found = [''];
  for (const [index, segment] of segments.entries()) {
    const separator = index < segments.length - 1 ? '/' : '';
    const step = (prefix: string): string[] => {
      if (!hasWildcard(segment)) return [prefix + segment + separator];
      if (segment === '**' && separator) return foldersUnder(prefix, files, locate);
      const names = files.list(locate(prefix || '.')) ?? [];
      return names.filter((name) => matchesName(segment, name)).map((name) => prefix + name + separator);
    };
    found = found.flatMap(step);
    if (found.length > MAX_WALKED_ENTRIES) return [];
  }
  if (hasWildcard(segments.at(-1) ?? '')) return found;
  return found.filter((name) => (name.endsWith('/') ? files.list(locate(name)) : files.exists?.(locate(name))));
}

function foldersUnder(prefix: string, files: Files, locate: (name: string) => string): string[] {
  const { entries } = walk(files, locate(prefix || '.'));
  const visible = entries.filter(({ path, isFolder }) => isFolder && !`/${path}`.includes('/.'));
  return [prefix, ...visible.map(({ path }) => `${prefix}${path}/`)];
}

function matchesName(segment: string, name: string): boolean {
  return (!name.startsWith('.') || segment.startsWith('.')) && matchesWildcard(segment, name);
}
