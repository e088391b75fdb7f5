// One view of a folder, whether it is on disk, in an archive, in a git commit or in memory.

export type Entry =
  | { kind: 'file'; size: number; read(): Uint8Array }
  | { kind: 'link'; target: string }
  /** A folder of installed packages or of version control, which is not entered. */
  | { kind: 'skipped' }
  | { kind: 'unreadable'; reason: string };

/** By relative path, with forward slashes. */
export type Entries = Map<string, Entry>;

export const SKIPPED_FOLDERS = new Set(['.git', 'node_modules', '.venv', 'site-packages']);

export function fileEntry(bytes: Uint8Array): Entry {
  return { kind: 'file', size: bytes.length, read: () => bytes };
}

/** The entries below a folder, relative to it. The root is `.`. */
export function entriesUnder(entries: Entries, folder: string): Entries {
  const prefix = folder === '.' ? '' : `${folder}/`;
  const below: Entries = new Map();
  for (const [path, entry] of entries) {
    if (!path.startsWith(prefix)) continue;
    const relative = path.slice(prefix.length);
    const skipped = skippedFolderOf(relative);
    below.set(skipped ?? relative, skipped ? { kind: 'skipped' } : entry);
  }
  return below;
}

export function skippedFolderOf(path: string): string | undefined {
  const folders = path.split('/').slice(0, -1);
  const depth = folders.findIndex((name) => SKIPPED_FOLDERS.has(name));
  return depth < 0 ? undefined : folders.slice(0, depth + 1).join('/');
}

/** Whether a path that is relative to a folder names something outside it. */
export function leavesFolder(normalizedPath: string): boolean {
  return /^(?:[/~]|[a-z]:\/|\.\.(?:\/|$))/i.test(normalizedPath);
}

/** The order of reading, so that padding uses up a limit only after everything else has been read. */
export function smallestFirst(entries: Entries): [string, Entry][] {
  const sizeOf = (entry: Entry): number => (entry.kind === 'file' ? entry.size : 0);
  return [...entries].sort(([pathA, a], [pathB, b]) => sizeOf(a) - sizeOf(b) || (pathA < pathB ? -1 : 1));
}
