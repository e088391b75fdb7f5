// The machine as the rails see it. Everything is looked up when a rule asks, and at most once.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { decodeText, isBinary } from '../core/decode.js';
import { bollardHome } from '../core/home.js';
import { readBytes } from '../core/read-file.js';
import type { Files } from '../shell/read-options.js';
import { MAX_FILE_BYTES } from './engine/limits.js';
import { realPath } from './paths/real-path.js';
import { projectRoot } from './policy/load-policy.js';

export interface Workspace {
  cwd: string;
  /** The top of the project's repository, or its folder when it has none. */
  root: string;
  home: string;
  bollardHome: string;
  env: NodeJS.ProcessEnv;
  files: Required<Files> & { isOversized(path: string): boolean };
}

export interface WorkspaceOptions {
  cwd: string;
  env?: NodeJS.ProcessEnv;
  /** Where the session began, when the agent may have moved since. */
  projectDir?: string;
}

export function openWorkspace({ cwd, env = process.env, projectDir }: WorkspaceOptions): Workspace {
  return {
    cwd: realPath(resolve(cwd)),
    root: projectRoot(projectDir ?? cwd).replaceAll('\\', '/'),
    home: realPath(env.HOME || homedir()),
    bollardHome: realPath(bollardHome(env)),
    env,
    files: diskFiles(),
  };
}

function diskFiles(): Workspace['files'] {
  const texts = new Map<string, string | undefined>();
  const listings = new Map<string, string[] | undefined>();
  return {
    exists: existsSync,
    isOversized: (path) => (attempt(() => statSync(path).size) ?? 0) > MAX_FILE_BYTES,
    read(path) {
      if (!texts.has(path)) texts.set(path, existsSync(path) ? attempt(() => textOf(path)) : undefined);
      return texts.get(path);
    },
    list(path) {
      if (listings.has(path)) return listings.get(path);
      const isFolder = attempt(() => statSync(path, { throwIfNoEntry: false })?.isDirectory());
      const entries = isFolder ? attempt(() => readdirSync(path, { withFileTypes: true })) : undefined;
      for (const entry of entries ?? []) if (entry.isFile()) listings.set(`${path}/${entry.name}`, undefined);
      listings.set(path, entries?.map(({ name }) => name).sort());
      return listings.get(path);
    },
  };
}

function textOf(path: string): string | undefined {
  const bytes = readBytes(path, MAX_FILE_BYTES);
  // A shell runs a script whatever bytes follow its first line.
  return isBinary(bytes.subarray(0, 80)) ? undefined : decodeText(bytes);
}

/** What cannot be looked at is unknown, and the rules treat the unknown with suspicion. */
function attempt<Result>(look: () => Result): Result | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}
