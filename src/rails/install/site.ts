import { join } from 'node:path';
import { singleQuoted } from '../../core/escape.js';
import { bollardHome } from '../../core/home.js';
import { PROJECT_LAUNCHER } from '../policy/policy.js';

/** Where hooks are installed: for one project, or for everything that a user runs. */
export interface Site {
  level: 'project' | 'user';
  /** The project's root, at either level. */
  root: string;
  env: NodeJS.ProcessEnv;
}

/** A planned change to one file. Undefined content means that the file is absent. */
export interface FileChange {
  file: string;
  /** For people: "Claude Code". */
  purpose: string;
  before: string | undefined;
  after: string | undefined;
  mode?: number;
}

export function launcherFile({ level, root, env }: Site): string {
  return level === 'project' ? join(root, PROJECT_LAUNCHER) : join(bollardHome(env), 'bollard');
}

export function shellQuote(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : singleQuoted(word);
}
