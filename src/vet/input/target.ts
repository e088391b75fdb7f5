import { join, posix } from 'node:path';
import { LIMITS } from '../limits.js';
import type { VetResult } from '../result.js';
import { listFolder, mainEntryAt } from './disk.js';
import { entriesUnder, skippedFolderOf, type Entries, type Entry } from './entry.js';

/** One thing that gets a verdict. */
export interface Target {
  kind: VetResult['kind'];
  /** As it is shown in the result. */
  path: string;
  /** SKILL.md or the manifest, relative to the folder. */
  mainFile: string;
  /** The main file is all there is, as for a slash command: its neighbours are not part of it. */
  alone?: boolean;
  /** The folder on disk, or its entries when it is not on disk. */
  source: string | Entries;
  /** Faults of the archive that it came in. */
  flaws?: string[];
  /** A marketplace's remote plugins that were fetched, and have verdicts of their own. */
  fetched?: string[];
}

export type Root = Pick<Target, 'kind' | 'mainFile' | 'alone'> & { folder: string };

export const PLUGIN_MANIFEST = '.claude-plugin/plugin.json';

const MANIFESTS: [RegExp, Target['kind']][] = [
  [/(?:^|\/)(skill\.md)$/i, 'skill'],
  [/(?:^|\/)(\.(?:claude|codex|cursor)-plugin\/plugin\.json)$/, 'plugin'],
  [/(?:^|\/)(\.claude-plugin\/marketplace\.json)$/, 'marketplace'],
];

/** The skill, plugin or marketplace whose main file this is. */
export function rootOf(path: string): Root | undefined {
  for (const [pattern, kind] of MANIFESTS) {
    const mainFile = pattern.exec(path)?.[1];
    if (mainFile) return { kind, mainFile, folder: posix.join(path.slice(0, -mainFile.length), '.') };
  }
  const isCommand = /(?:^|\/)\.claude\/commands\//.test(path) && /\.md$/i.test(path);
  return isCommand ? loneFileRoot(path) : undefined;
}

export function loneFileRoot(path: string): Root {
  return { kind: 'skill', mainFile: posix.basename(path), folder: posix.dirname(path), alone: true };
}

export function rootsAmong(paths: Iterable<string>): Root[] {
  return [...paths].sort().flatMap((path) => (skippedFolderOf(path) ? [] : (rootOf(path) ?? [])));
}

/** The targets in an archive, a commit or a set of files. Their paths start with `label`. */
export function targetsAmong(entries: Entries, label: string): Target[] {
  return rootsAmong(entries.keys()).map(({ folder, ...root }) => ({
    ...root,
    path: label && folder !== '.' ? `${label}/${folder}` : label || folder,
    source: entriesUnder(entries, folder),
  }));
}

export function entriesOf({ source, mainFile, alone, kind }: Target): Entries {
  if (typeof source !== 'string') return alone ? new Map([...source].filter(([path]) => path === mainFile)) : source;
  // A plugin is often the root of a whole repository, of which only its own parts are read.
  const limit = kind === 'skill' ? LIMITS.filesPerSkill : LIMITS.filesAroundPlugin;
  const entries: Entries = alone ? new Map<string, Entry>() : listFolder(source, limit);
  return entries.get(mainFile)?.kind === 'file' ? entries : entries.set(mainFile, mainEntryAt(join(source, mainFile)));
}
