// How the rails ask what a change to RBAC would grant. It needs no store and no cluster: the default roles stand in.
import { posix } from 'node:path';
import { errorHeadline } from '../core/errors.js';
import { MANIFEST_FILE, readManifests, type Manifests } from './cluster/manifests.js';
import { findingsOf, type GrantFinding } from './what-if/findings.js';
import { readKubectl } from './what-if/kubectl.js';
import { compareManifests } from './what-if/what-if.js';

export type { GrantFinding };

export interface ManifestChange {
  path: string;
  before?: string;
  after?: string;
}

export interface KubectlContext {
  /** The text on stdin, where it is known. */
  stdin?: string;
  /** The arguments of the kubectl command that is piped in, as with `--dry-run=client -o yaml`. */
  pipedFrom?: readonly string[];
  read(path: string): string | undefined;
  /** The names in a folder. Undefined for anything else. */
  list?(path: string): readonly string[] | undefined;
}

const ABOUT_ACCESS = /rbac\.authorization|aws-auth|kind["']?: *["']?(?:Cluster)?Role/;
const DEFAULT_NAMESPACE = 'default';

/** What changed files grant. Give unchanged manifests too, with equal texts, so that their roles and bindings count. */
export function manifestGrants(files: readonly ManifestChange[]): GrantFinding[] {
  const relevant = files.filter(({ path }) => MANIFEST_FILE.test(path));
  const read = (version: 'before' | 'after'): Manifests[] =>
    relevant.map((file) =>
      readManifests(mayHoldAccess(file[version]) ? (file[version] ?? '') : '', file.path, DEFAULT_NAMESPACE),
    );
  const after = read('after');
  const unread = relevant.flatMap((file, index) =>
    file.before === file.after ? [] : unreadIn(after[index], file.after),
  );
  return [...compareManifests(after, { before: read('before') }).changes.flatMap(findingsOf), ...unread];
}

/** What one kubectl command grants. `args` are the words after `kubectl`. */
export function kubectlGrants(args: readonly string[], context: KubectlContext): GrantFinding[] {
  const { dryRun, objects, files, namespace, createsOnly, unresolved } = readKubectl(args);
  if (dryRun) return [];
  if (unresolved) return [{ kind: 'unresolved', message: `This command cannot be cleared: ${unresolved}.` }];
  const piped = context.pipedFrom && files.includes('-') ? readKubectl(context.pipedFrom).objects : [];
  const built = [...objects, ...piped].map((object) => ({ object, file: 'kubectl', line: 1 }));
  const manifests: Manifests[] = [{ objects: built, count: built.length, errors: [] }];
  const unread: GrantFinding[] = [];
  for (const file of files.flatMap((path) => filesAt(path, context))) {
    const text = file === '-' ? context.stdin : context.read(file);
    if (text === undefined && (file !== '-' || piped.length === 0))
      unread.push({ kind: 'not-evaluated', file, message: `${file} could not be read.` });
    const found = readManifests(mayHoldAccess(text) ? (text ?? '') : '', file, namespace);
    manifests.push(found);
    unread.push(...unreadIn(found, text));
  }
  const findings = compareManifests(manifests).changes.flatMap(findingsOf);
  return [...findings.filter(({ kind }) => kind !== 'widens' || !createsOnly), ...unread];
}

function filesAt(path: string, context: KubectlContext, depth = 0): string[] {
  const names = depth < 8 ? context.list?.(path) : undefined;
  if (names) return names.flatMap((name) => filesAt(posix.join(path, name), context, depth + 1));
  return depth === 0 || MANIFEST_FILE.test(path) ? [path] : [];
}

// An escape in a quoted string can spell any of these words.
function mayHoldAccess(text = ''): boolean {
  return ABOUT_ACCESS.test(text) || (text.includes('kind') && /\\[xuU\n]/.test(text));
}

function unreadIn(manifests: Manifests | undefined, text = ''): GrantFinding[] {
  const [error] = manifests?.errors ?? [];
  if (!error || !ABOUT_ACCESS.test(text)) return [];
  const { file, line } = error.details;
  if (!text.includes('{{'))
    return [{ kind: 'unresolved', file, line, message: `It could not be read: ${errorHeadline(error)}.` }];
  return [
    {
      kind: 'not-evaluated',
      file,
      line,
      message: 'It is a template. Render it, and pipe that to `bollard what-if -`.',
    },
  ];
}
