import {
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { cacheFolder } from '../core/home.js';

declare const BUILD_HASH: string;

type ModuleBody = (module: { exports: unknown }, load: (id: string) => unknown, file: string, folder: string) => void;

/** Commands whose start-up is felt. Each compiles different functions, so each has its own cache. */
const CACHED_COMMANDS = new Set(['hook', 'vet', 'check', 'investigate']);
const STALE_AFTER_MS = 7 * 24 * 3600 * 1000;

// A cache holds only the functions that have run, so it is saved again after its first runs, and then now and again.
const EARLY_SAVES = 3;
const LATER_SAVE_CHANCE = 1 / 16;
/** How often it has been saved, padded to the alignment that V8 wants. */
const HEADER_BYTES = 8;

/** Larger than any bundle. Only the part that is used costs anything. */
const scratch = Buffer.allocUnsafeSlow(4 * 2 ** 20);
/** Drawn once, or each further bundle would slow more of the runs. */
const isSavingRun = Math.random() < LATER_SAVE_CHANCE;
const loaded = new Map<string, unknown>();

/** Runs a CommonJS bundle with V8's compiled code from an earlier run, and returns its exports. */
export function runCached(bundle: string, command: string): unknown {
  if (loaded.has(bundle)) return loaded.get(bundle);
  const cacheFile = CACHED_COMMANDS.has(command) ? cacheFileFor(bundle, command) : undefined;
  // The build makes each bundle one function expression, in ASCII.
  const source = readBriefly(bundle).toString();
  const saved = cacheFile === undefined ? undefined : readIfPresent(cacheFile);
  const script = new Script(source, { filename: bundle, cachedData: saved?.subarray(HEADER_BYTES) });
  const timesSaved = script.cachedDataRejected ? 0 : (saved?.[0] ?? 0);
  if (cacheFile !== undefined && (timesSaved < EARLY_SAVES || isSavingRun)) {
    // Saved at exit, when the functions that a real run needs have been compiled.
    process.once('exit', () => save(cacheFile, script, Math.min(timesSaved + 1, EARLY_SAVES)));
  }
  const module = { exports: {} };
  const load = (id: string): unknown => {
    if (id.startsWith('./')) return runCached(join(dirname(bundle), id), command);
    // `require` is slower for Node's own modules, and for `process` calls every getter.
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- this is the bundles' module loader
    return process.getBuiltinModule(id) ?? require(id);
  };
  (script.runInThisContext() as ModuleBody)(module, load, bundle, dirname(bundle));
  loaded.set(bundle, module.exports);
  return module.exports;
}

// V8 accepts a stale cache for any source of equal length, so the name carries the build.
function cacheFileFor(bundle: string, command: string): string | undefined {
  try {
    return join(cacheFolder(), 'code', `${BUILD_HASH}-${process.version}-${command}-${basename(bundle, '.cjs')}`);
  } catch {
    return undefined;
  }
}

/** The bytes last until the next read. Touching fresh memory takes longer than reading into it, so one buffer serves all. */
function readBriefly(file: string): Buffer {
  const descriptor = openSync(file, 'r');
  try {
    let length = 0;
    let added;
    do {
      added = readSync(descriptor, scratch, length, scratch.length - length, null);
      length += added;
    } while (added > 0);
    return length < scratch.length ? scratch.subarray(0, length) : readFileSync(file);
  } finally {
    closeSync(descriptor);
  }
}

function readIfPresent(file: string): Buffer | undefined {
  try {
    return readBriefly(file);
  } catch {
    return undefined;
  }
}

function save(cacheFile: string, script: Script, timesSaved: number): void {
  const folder = dirname(cacheFile);
  const draft = `${cacheFile}.${process.pid}`;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    try {
      writeFileSync(draft, Buffer.concat([Buffer.alloc(HEADER_BYTES, timesSaved), script.createCachedData()]));
      renameSync(draft, cacheFile);
    } finally {
      rmSync(draft, { force: true });
    }
    for (const name of readdirSync(folder)) {
      const file = join(folder, name);
      if (!name.startsWith(BUILD_HASH) && Date.now() - statSync(file).mtimeMs > STALE_AFTER_MS) rmSync(file);
    }
  } catch {
    // Without a cache the next run is slower and otherwise the same.
  }
}
