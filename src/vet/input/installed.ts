// Where the known agents load skills from.
import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { readText } from '../../core/read-file.js';
import { LIMITS } from '../limits.js';
import { isFolder } from './disk.js';
import { Discovery } from './discover.js';
import type { Target } from './target.js';

export interface Whereabouts {
  cwd: string;
  home: string;
  env?: NodeJS.ProcessEnv;
}

const PROJECT_BASES = ['.claude', '.agents', '.codex', '.gemini', '.github', '.cursor', '.opencode'];
const HOME_BASES = ['.claude', '.agents', '.codex', '.gemini', '.copilot', '.cursor', '.config/opencode'];
const SYSTEM_BASES = ['/etc/codex'];
const CONTAINERS = ['skills', 'commands', 'plugins/cache', 'extensions'];

/** The folders that exist, from the project's outwards. */
export function installedFolders({ cwd, home, env = {} }: Whereabouts): string[] {
  const bases = [
    ...projectFolders(cwd).flatMap((folder) => PROJECT_BASES.map((base) => join(folder, base))),
    ...HOME_BASES.map((base) => join(home, base)),
    ...[env.CLAUDE_CONFIG_DIR, env.CODEX_HOME].flatMap((base) => (base ? [base] : [])),
    ...SYSTEM_BASES,
  ];
  return [...new Set(bases)].flatMap((base) => CONTAINERS.map((name) => join(base, name))).filter(isFolder);
}

/** The paths to vet before an agent loads the skill or command of this name, which may be `plugin:name`. */
export function findInstalledSkill(name: string, whereabouts: Whereabouts): string[] {
  const discovery = new Discovery();
  for (const folder of installedFolders(whereabouts)) discovery.addTree(folder);
  const [ownName = '', plugin] = name.replace(/^\//, '').split(':').reverse();
  const paths = discovery.targets.flatMap((target) => pathsNamed(target, ownName));
  const inPlugin = paths.filter((path) => plugin !== undefined && path.split(/[\\/]/).includes(plugin));
  return inPlugin.length > 0 ? inPlugin : paths;
}

function pathsNamed({ kind, path, mainFile, alone }: Target, name: string): string[] {
  if (kind !== 'skill') return [join(path, 'commands', `${basename(name)}.md`)].filter((file) => existsSync(file));
  if (alone) return mainFile === `${name}.md` ? [join(path, mainFile)] : [];
  return basename(path) === name || declaredName(join(path, mainFile)) === name ? [path] : [];
}

function declaredName(file: string): string | undefined {
  try {
    return /^name:[ \t"']*([^\s"']+)/m.exec(readText(file, LIMITS.sourceBytes))?.[1];
  } catch {
    return undefined;
  }
}

/** From this folder up to the root of its repository. Outside a repository, only this folder. */
export function projectFolders(cwd: string): string[] {
  const folders: string[] = [];
  for (let folder = resolve(cwd); folder !== folders.at(-1); folder = dirname(folder)) {
    folders.push(folder);
    if (existsSync(join(folder, '.git'))) return folders;
  }
  return folders.slice(0, 1);
}
