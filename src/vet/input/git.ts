// Git's objects are read directly. With no checkout, no hook, filter or submodule ever runs.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BollardError, errorCode } from '../../core/errors.js';
import { LIMITS } from '../limits.js';
import type { Entries, Entry } from './entry.js';

export interface Remote {
  url: string;
  /** A branch, a tag or a commit. */
  ref?: string;
  /** Only this part of the repository. */
  folder?: string;
}

interface TreeLine {
  mode: string;
  id: string;
  size: number;
  path: string;
}

const [LINK_MODE, SUBMODULE_MODE] = ['120000', '160000'];
const SAFE_SETTINGS = ['core.hooksPath=/dev/null', 'core.fsmonitor=false', 'protocol.ext.allow=never', 'gc.auto=0'];

/** A git URL, with `#ref` or as a forge's `/tree/ref/folder` page. Undefined for anything else. */
export function parseRemote(text: string): Remote | undefined {
  if (!/^(?:(?:git\+)?(?:https?|ssh|git|file):\/\/|\w[\w.-]*@[\w.-]+:)/.test(text)) return undefined;
  const [address = '', ref] = text.replace(/^git\+/, '').split('#');
  const [url = address, page] = address.startsWith('http') ? address.split(/(?:\/-)?\/(?:tree|blob)\//) : [];
  if (page === undefined) return { url: address, ref };
  const [pageRef, ...folders] = page.split('/').filter((part) => part && !/^skill\.md$/i.test(part));
  return { url, ref: pageRef, folder: folders.join('/') || undefined };
}

/** One commit of a remote repository. `dispose` removes the temporary copy that the entries are read from. */
export function fetchRemote({ url, ref = 'HEAD', folder }: Remote): { entries: Entries; dispose: () => void } {
  const copy = mkdtempSync(join(tmpdir(), 'bollard-fetch-'));
  const dispose = (): void => {
    rmSync(copy, { recursive: true, force: true });
    process.off('exit', dispose);
  };
  process.on('exit', dispose);
  // Inside a git hook, GIT_DIR names the user's own repository.
  const inCopy = ['--git-dir', copy];
  try {
    git(inCopy, ['init', '--quiet', '--bare', '--template=']);
    git(inCopy, ['fetch', '--quiet', '--depth=1', '--no-tags', '--no-recurse-submodules', '--', url, ref]);
    return { entries: listTree(inCopy, ['--full-tree', `FETCH_HEAD:${folder ?? ''}`]), dispose };
  } catch (error) {
    dispose();
    throw new BollardError(`could not be fetched: ${(error as Error).message}`, {
      file: url,
      advice: 'Check the address, the ref and your access to it.',
    });
  }
}

/** A folder of a working tree as it was where HEAD and `ref` parted. Empty if it was not there. */
export function listAtBase(folder: string, ref: string): Entries {
  return listTree(['-C', folder], [mergeBase(folder, ref)]);
}

export function mergeBase(folder: string, ref: string): string {
  try {
    return git(['-C', folder], ['merge-base', '--end-of-options', ref, 'HEAD']).toString().trim();
  } catch (error) {
    throw new BollardError(`the base ${ref} could not be found: ${(error as Error).message}`, {
      file: folder,
      advice: '--base needs a git working tree with that ref and its history. In CI, fetch more than one commit.',
    });
  }
}

function listTree(repository: string[], tree: string[]): Entries {
  const listing = git(repository, ['ls-tree', '-r', '-l', '-z', ...tree]).toString();
  const lines = listing.split('\0').filter(Boolean).map(parseTreeLine);
  const fetched = readSmallBlobs(repository, lines);
  const read = (id: string): Buffer => fetched.get(id) ?? git(repository, ['cat-file', 'blob', id]);
  const toEntry = ({ mode, id, size }: TreeLine): Entry => {
    if (mode === SUBMODULE_MODE) return { kind: 'unreadable', reason: 'a git submodule, which is not fetched' };
    if (mode === LINK_MODE) return { kind: 'link', target: read(id).toString() };
    return { kind: 'file', size, read: () => read(id) };
  };
  return new Map(lines.map((line) => [line.path, toEntry(line)]));
}

function parseTreeLine(line: string): TreeLine {
  const tab = line.indexOf('\t');
  const [mode = '', , id = '', size] = line.slice(0, tab).split(/ +/);
  return { mode, id, size: Number(size), path: line.slice(tab + 1) };
}

// A process for each file would be slow, so as many as fit in memory are read by one.
function readSmallBlobs(repository: string[], lines: TreeLine[]): Map<string, Buffer> {
  let total = 0;
  const wanted = lines.filter(({ size }) => size <= LIMITS.sourceBytes && (total += size) <= LIMITS.fileBytes / 2);
  const output = git(repository, ['cat-file', '--batch'], wanted.map(({ id }) => `${id}\n`).join(''));
  const blobs = new Map<string, Buffer>();
  let offset = 0;
  for (const { id, size } of wanted) {
    const start = output.indexOf('\n', offset) + 1;
    blobs.set(id, output.subarray(start, start + size));
    offset = start + size + 1;
  }
  return blobs;
}

function git(repository: string[], args: string[], input?: string): Buffer {
  const settings = SAFE_SETTINGS.flatMap((setting) => ['-c', setting]);
  const { status, stdout, stderr, error } = spawnSync('git', [...repository, ...settings, ...args], {
    input,
    env: { ...process.env, GIT_TERMINAL_PROMPT: '0', GIT_WORK_TREE: undefined },
    maxBuffer: LIMITS.fileBytes,
    timeout: LIMITS.gitSeconds * 1000,
  });
  if (errorCode(error) === 'ENOENT') throw new BollardError('git is not installed');
  if (errorCode(error) === 'ETIMEDOUT') throw new BollardError(`git took more than ${LIMITS.gitSeconds} seconds`);
  if (error) throw new BollardError(`git failed: ${error.message}`);
  if (status !== 0) throw new BollardError(stderr.toString().trim().split('\n')[0] || 'git found nothing');
  return stdout;
}
