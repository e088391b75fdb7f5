// Where a path lies: in which area of the machine, and under what name the rules know it.
import { posix } from 'node:path';
import { ancestors } from '../../core/folders.js';
import { isWithin } from '../../shell/paths.js';
import { HOLE } from '../../shell/value.js';
import type { Workspace } from '../workspace.js';
import { realPath } from './real-path.js';

/** `scratch` is a temp folder or a client's own notes, and `sink` is `/dev/null` and its like. */
export type Area = 'repository' | 'home' | 'scratch' | 'sink' | 'system' | 'elsewhere' | 'unknown';

export interface Place {
  area: Area;
  absolute: string;
  /** From the root of its worktree (which is itself `.`), from `~/`, or absolute. */
  path: string;
  /** The path in lower case with a slash in front, which is what rules match: many file systems ignore case. */
  key: string;
}

const SINKS = /^\/dev\/(?:null|zero|tty|std(?:in|out|err)|u?random|fd\/.*|pts\/.*)$|^\/proc\/self\/fd\//;
const TEMP_FOLDERS = /^(?:\/private)?(?:\/tmp|\/var\/tmp|\/var\/folders|\/dev\/shm|\/run\/user\/\d+)(?:\/|$)/;
const SYSTEM =
  /^\/(?:$|[^/]*$|(?:bin|boot|dev|etc|lib\w*|opt|proc|root|run|sbin|snap|srv|sys|usr|var|private|system|library|applications|nix)\/|(?:home|users|mnt|media|volumes)\/[^/]+$)|^[a-z]:\/?(?:$|windows|program|users(?:\/[^/]+)?$)/i;
const CLIENT_NOTES =
  /^\.(?:claude|codex|gemini|copilot|cursor|opencode)\/(?:plans?|todos|tasks|tmp|worktrees|memory|memories|agent-memory(?:-local)?|session-state|projects\/[^/]+\/memory)\//i;
const CLIENT_WORKTREE = /^\.(?:claude|codex|gemini|cursor|opencode)\/worktrees\/[^/]+\//i;

export function placeInRepository(path: string, absolute = path): Place {
  if (!path.startsWith('.')) return placed('repository', absolute, path);
  const own = path.replace(CLIENT_WORKTREE, '');
  return placed(CLIENT_NOTES.test(own) ? 'scratch' : 'repository', absolute, own);
}

function placed(area: Area, absolute: string, path: string): Place {
  // Windows drops a trailing dot or space from a name, and reads `name::$DATA` as `name`.
  const key = `/${path.toLowerCase()}`.replace(/(?<=[^/.])[. ]$|::\$data$/, '');
  return { area, absolute, path, key };
}

export class Places {
  private readonly worktrees = new Map<string, string | undefined>();

  constructor(private readonly workspace: Workspace) {}

  of(absolute: string): Place {
    const { home, root } = this.workspace;
    if (absolute.startsWith(HOLE)) return placed('unknown', absolute, absolute);
    if (SINKS.test(absolute)) return placed('sink', absolute, absolute);
    const worktree = this.worktreeOf(absolute);
    // An agent that was started in the home folder has not made all of it a repository.
    const isHomeSetting = isWithin(home, root) && (absolute === home || absolute.startsWith(`${home}/.`));
    if (worktree && !isHomeSetting) return placeInRepository(absolute.slice(worktree.length + 1) || '.', absolute);
    if (isWithin(absolute, home) && !this.isOwnTempFolder(absolute)) {
      const path = absolute.slice(home.length + 1);
      return placed(CLIENT_NOTES.test(path) ? 'scratch' : 'home', absolute, path ? `~/${path}` : '~');
    }
    if (TEMP_FOLDERS.test(absolute) || this.isOwnTempFolder(absolute)) return placed('scratch', absolute, absolute);
    return placed(SYSTEM.test(absolute) ? 'system' : 'elsewhere', absolute, absolute);
  }

  /** A path on another machine. */
  remote(path: string): Place {
    const isSystem = SYSTEM.test(path) && !TEMP_FOLDERS.test(path) && !SINKS.test(path);
    return placed(isSystem || path === this.workspace.home ? 'system' : 'sink', path, path);
  }

  private isOwnTempFolder(absolute: string): boolean {
    const { env, home } = this.workspace;
    const folder = (env.TMPDIR ?? env.TEMP)?.replaceAll('\\', '/').replace(/\/$/, '');
    return !!folder && !isWithin(home, folder) && isWithin(absolute, folder);
  }

  /** Only a worktree of this project counts, or `git init .github` would move the root. */
  private worktreeOf(absolute: string): string | undefined {
    const { root } = this.workspace;
    for (const folder of ancestors(absolute)) {
      if (folder.toLowerCase() === root.toLowerCase()) return folder;
      if (!this.worktrees.has(folder)) this.worktrees.set(folder, this.sharedGitFolder(folder));
      const shared = this.worktrees.get(folder);
      if (shared !== undefined && shared === this.sharedGitFolder(root)) return folder;
    }
    return undefined;
  }

  private sharedGitFolder(folder: string): string | undefined {
    const { files } = this.workspace;
    const marker = `${folder}/.git`;
    if (!files.exists(marker)) return undefined;
    const pointer = files.read(marker)?.replace('gitdir:', '').trim();
    if (pointer === undefined) return marker;
    const own = realPath(posix.resolve(folder, pointer));
    const pointsBack = files.read(`${own}/gitdir`)?.trim();
    return pointsBack && realPath(posix.resolve(own, pointsBack)) === marker ? posix.resolve(own, '../..') : undefined;
  }
}
