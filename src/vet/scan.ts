// A whole run of `vet`: find the targets, open the project's records, judge.
import { homedir } from 'node:os';
import { basename, dirname, resolve } from 'node:path';
import { BollardError } from '../core/errors.js';
import { readText, readTextIfPresent } from '../core/read-file.js';
import { Discovery } from './input/discover.js';
import { entriesUnder } from './input/entry.js';
import { installedFolders } from './input/installed.js';
import type { Target } from './input/target.js';
import { judgeAll, type Outcome, type Settings } from './judge-all.js';
import { LIMITS } from './limits.js';
import type { VetOptions } from './options.js';
import type { Lock } from './records/lock.js';
import { LOCK_FILE, portablePath, recordPath, WAIVERS_FILE } from './records/paths.js';
import type { VetResult } from './result.js';
import { DEFAULT_THRESHOLD, verdictOf } from './verdict.js';

export interface ScanOptions extends VetOptions {
  /** Called once, with the number of results to expect. */
  onStart?: (count: number) => void;
}

interface OpenLock {
  lock: Lock;
  file: string;
}

/** The problems with the inputs, then an outcome for each skill, in order. */
export async function* scan(inputs: readonly string[], options: ScanOptions = {}): AsyncGenerator<Outcome> {
  const { threshold = DEFAULT_THRESHOLD, model, base } = options;
  if (!(threshold >= 0 && threshold <= 1)) throw new BollardError('the threshold must be from 0 to 1');
  const review = model && (await import('./review/reviewer.js')).reviewerWith(model);
  const settings: Settings = { threshold, review, ...(await openWaivers(options)) };
  const lock = await openLock(options);
  const discovery = new Discovery();
  try {
    await discover(discovery, inputs, options);
    if (base !== undefined) settings.baseOf = await baseReader(base, discovery.targets);
    options.onStart?.(discovery.targets.length);
    yield* discovery.problems;
    for await (const outcome of judgeAll(discovery.targets, settings, options.jobs)) {
      yield outcome instanceof Error || !lock ? outcome : withLock(outcome, lock, options);
    }
    if (options.updateLock) lock?.lock.save(lock.file);
  } finally {
    discovery.dispose();
  }
}

async function discover(discovery: Discovery, inputs: readonly string[], options: VetOptions): Promise<void> {
  for (const input of inputs) await discovery.add(input);
  if (options.installed) {
    const whereabouts = { cwd: process.cwd(), home: homedir(), env: process.env };
    for (const folder of installedFolders(whereabouts)) discovery.addTree(folder);
  }
  if (options.fetch) await (await import('./input/marketplace.js')).fetchListedPlugins(discovery);
}

async function openWaivers({ waivers: named }: VetOptions): Promise<Pick<Settings, 'waivers' | 'foundWaiversAt'>> {
  if (named === false) return { waivers: [] };
  const file = named ?? recordPath(WAIVERS_FILE, process.cwd());
  const text = named ? readText(file, LIMITS.sourceBytes) : readTextIfPresent(file, LIMITS.sourceBytes);
  if (text === undefined) return { waivers: [] };
  const { parseWaivers } = await import('./records/waivers-file.js');
  return { waivers: parseWaivers(text, file), foundWaiversAt: named ? undefined : file };
}

async function openLock({ lock: named, updateLock }: VetOptions): Promise<OpenLock | undefined> {
  if (named === false) return undefined;
  const file = resolve(named ?? recordPath(LOCK_FILE, process.cwd()));
  const text = named && !updateLock ? readText(file, LIMITS.recordBytes) : readTextIfPresent(file, LIMITS.recordBytes);
  if (text === undefined && !updateLock) return undefined;
  const { Lock } = await import('./records/lock.js');
  return { lock: Lock.parse(text ?? '', file), file };
}

function withLock(result: VetResult, { lock, file }: OpenLock, { updateLock }: VetOptions): VetResult {
  const root = basename(dirname(file)) === '.bollard' ? dirname(dirname(file)) : dirname(file);
  const path = portablePath(result.path, root, homedir());
  const comparison = lock.compare(path, result);
  if (updateLock && verdictOf(result) === 'passed') lock.record(path, result);
  return { ...result, lock: comparison };
}

async function baseReader(ref: string, targets: Target[]): Promise<Settings['baseOf']> {
  const { listAtBase, mergeBase } = await import('./input/git.js');
  const folder = targets.map(({ source }) => source).find((source) => typeof source === 'string');
  // A mistyped ref is an error even when every skill passes.
  if (folder !== undefined) mergeBase(folder, ref);
  return (target) => {
    if (typeof target.source !== 'string') return undefined;
    const source = entriesUnder(listAtBase(target.source, ref), '.');
    return source.has(target.mainFile) ? { ...target, source } : undefined;
  };
}
