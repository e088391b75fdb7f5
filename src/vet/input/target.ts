import { posix } from 'node:path';
import type { VetResult } from '../result.js';
import { entriesUnder, skippedFolderOf, type Entries } from './entry.js';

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
}

export type Root = Pick<Target, 'kind' | 'mainFile' | 'alone'> & { folder: string };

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
