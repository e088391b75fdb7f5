// How the rails use `vet`. The caller passes the waivers and the lock file, so it decides whose they are.
import { pauseNowAndThen } from '../core/signals.js';
import { Discovery } from './input/discover.js';
import { fileEntry, type Entries, type Entry } from './input/entry.js';
import { rootsAmong, targetsAmong, type Target } from './input/target.js';
import { judge, type Judging } from './judge.js';
import { LOCK_FILE, WAIVERS_FILE } from './records/paths.js';
import type { VetResult } from './result.js';
import { DEFAULT_THRESHOLD } from './verdict.js';

export { findInstalledSkill } from './input/installed.js';
export { vetRuleSummaries } from './rules/reference.js';
export { LOCK_FILE, WAIVERS_FILE, type VetResult };

/** By path from the repository's root. */
export type FilesInMemory = ReadonlyMap<string, Uint8Array | { link: string }>;

export interface Records {
  threshold?: number;
  /** The text of the waivers file. */
  waivers?: string;
  /** The text of the lock file. */
  lock?: string;
}

/** A file, a folder, a tree or an archive. Throws a BollardError if any of it gives no result. */
export async function vetFolder(path: string, records: Records = {}): Promise<VetResult[]> {
  const discovery = new Discovery();
  try {
    await discovery.add(path);
    if (discovery.problems[0]) throw discovery.problems[0];
    return await vetTargets(discovery.targets, records);
  } finally {
    discovery.dispose();
  }
}

/** Every skill and plugin among these files. With `base`, the findings that it already had do not count. */
export function vetFiles(files: FilesInMemory, options: Records & { base?: FilesInMemory } = {}): Promise<VetResult[]> {
  const earlier = options.base ? targetsAmong(toEntries(options.base), '') : [];
  const baseOf = ({ path, mainFile }: Target): Target | undefined =>
    earlier.find((target) => target.path === path && target.mainFile === mainFile);
  return vetTargets(targetsAmong(toEntries(files), ''), options, baseOf);
}

/** The folders among these paths that are skills, plugins or marketplaces, or that hold slash commands. */
export function skillRootsOf(paths: readonly string[]): string[] {
  return [...new Set(rootsAmong(paths).map(({ folder }) => folder))];
}

async function vetTargets(targets: Target[], records: Records, baseOf?: Judging['baseOf']): Promise<VetResult[]> {
  const { threshold = DEFAULT_THRESHOLD } = records;
  const waivers = records.waivers
    ? (await import('./records/waivers-file.js')).parseWaivers(records.waivers, WAIVERS_FILE)
    : [];
  const lock = records.lock ? (await import('./records/lock.js')).Lock.parse(records.lock, LOCK_FILE) : undefined;
  const results: VetResult[] = [];
  for (const target of targets) {
    await pauseNowAndThen();
    const result = await judge(target, { threshold, waivers, baseOf });
    results.push(lock ? { ...result, lock: lock.compare(result.path, result) } : result);
  }
  return results;
}

function toEntries(files: FilesInMemory): Entries {
  const toEntry = (content: Uint8Array | { link: string }): Entry =>
    'link' in content ? { kind: 'link', target: content.link } : fileEntry(content);
  return new Map([...files].map(([path, content]) => [path, toEntry(content)]));
}
