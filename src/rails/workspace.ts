// The machine as the rails see it. Everything is looked up when a rule asks, and at most once.
import { closeSync, existsSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { isBinary } from '../core/decode.js';
import { attempt } from '../core/errors.js';
import { bollardHome, userHome } from '../core/home.js';
import { readText } from '../core/read-file.js';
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
  files: Required<Files>;
  /** The text files that were asked for, and are too large to read. */
  oversized: ReadonlySet<string>;
}

export interface WorkspaceOptions {
  cwd: string;
  env?: NodeJS.ProcessEnv;
  /** Where the session began, when the agent may have moved since. */
  projectDir?: string;
}

export function openWorkspace({ cwd, env = process.env, projectDir }: WorkspaceOptions): Workspace {
  const oversized = new Set<string>();
  return {
    cwd: realPath(resolve(cwd)),
    root: projectRoot(projectDir ?? cwd).replaceAll('\\', '/'),
    home: realPath(userHome(env)),
    bollardHome: realPath(bollardHome(env)),
    env,
    files: diskFiles(oversized),
    oversized,
  };
}

/** What cannot be looked at is unknown, and the rules treat the unknown with suspicion. */
function diskFiles(oversized: Set<string>): Workspace['files'] {
  const texts = new Map<string, string | undefined>();
  const listings = new Map<string, string[] | undefined>();
  return {
    exists: existsSync,
    read(path) {
      if (!texts.has(path)) texts.set(path, existsSync(path) ? attempt(() => textOf(path, oversized)) : undefined);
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

function textOf(path: string, oversized: Set<string>): string | undefined {
  const stats = statSync(path);
  if (!stats.isFile() || startsAsBinary(path)) return undefined;
  if (stats.size > MAX_FILE_BYTES) oversized.add(path);
  return readText(path, MAX_FILE_BYTES);
}

/** Only the start counts, since a shell runs a script whatever bytes come later. */
function startsAsBinary(path: string): boolean {
  const descriptor = openSync(path, 'r');
  try {
    const head = Buffer.alloc(80);
    const start = head.subarray(0, readSync(descriptor, head));
    return isBinary(start) && start.subarray(0, 2).toString() !== '#!';
  } finally {
    closeSync(descriptor);
  }
}
