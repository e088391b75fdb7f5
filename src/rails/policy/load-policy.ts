// The policy in force for a project. The validated form is cached, so the parser loads only when the text changes.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { attempt } from '../../core/errors.js';
import { sha256 } from '../../core/hash.js';
import { bollardHome, cacheFolder } from '../../core/home.js';
import { packageVersion } from '../../core/package.js';
import { readText } from '../../core/read-file.js';
import { writeFileAtomic } from '../../core/write-file.js';
import { MAX_POLICY_BYTES } from './limits.js';
import { DEFAULT_POLICY, POLICY_FILE, type Policy } from './policy.js';

export interface LoadedPolicy {
  /** Its `notify` says only whether there is one: the command may hold a token, and so is not cached. */
  policy: Policy;
  /** Absent when the defaults apply. */
  file?: string;
}

/** The top of the repository that holds this folder, or else the folder itself. */
export function projectRoot(folder: string): string {
  const start = existsSync(folder) ? realpathSync.native(folder) : resolve(folder);
  return ancestors(start).find((candidate) => existsSync(join(candidate, '.git'))) ?? start;
}

/** The project's policy, or else the user's. */
export function findPolicyFile(root: string, env: NodeJS.ProcessEnv): string | undefined {
  const project = join(root, POLICY_FILE);
  // A policy saved as .yml would otherwise be passed over in silence.
  return [project, join(root, POLICY_FILE.replace('.yaml', '.yml')), userPolicyFile(env)].find((file) =>
    existsSync(file),
  );
}

export function userPolicyFile(env: NodeJS.ProcessEnv): string {
  return join(bollardHome(env), 'policy.yaml');
}

export async function loadPolicy(root: string, env: NodeJS.ProcessEnv): Promise<LoadedPolicy> {
  const file = findPolicyFile(root, env);
  return file === undefined ? { policy: DEFAULT_POLICY } : { policy: await readPolicy(file, env), file };
}

async function readPolicy(file: string, env: NodeJS.ProcessEnv): Promise<Policy> {
  const text = readText(file, MAX_POLICY_BYTES);
  const cacheFile = join(cacheFolder(env), 'policy', `${packageVersion()}-${sha256(text)}.json`);
  const cached = attempt(() => JSON.parse(readFileSync(cacheFile, 'utf8')) as Policy);
  if (cached) return cached;
  const { parsePolicy } = await import('./parse-policy.lazy.js');
  const parsed = parsePolicy(text, file);
  const policy = { ...parsed, notify: parsed.notify && '[not cached]' };
  // Without the cache the next call is slower and otherwise the same.
  attempt(() => writeFileAtomic(cacheFile, JSON.stringify(policy)));
  return policy;
}

export async function notifyCommandIn(file: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  if ((await readPolicy(file, env)).notify === undefined) return undefined;
  const { parsePolicy } = await import('./parse-policy.lazy.js');
  return parsePolicy(readText(file, MAX_POLICY_BYTES), file).notify;
}

function ancestors(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}
