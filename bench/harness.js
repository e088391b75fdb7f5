// What every suite in suites/ shares.
//
// A suite is a module whose default export is `async function* ({ scale, folder })`. It makes its own inputs in
// `folder`, from `seededRandom`, at `scale` times the full size, and yields one `row(…)` for each comparison.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const cliPath = fileURLToPath(new URL('../dist/bollard.cjs', import.meta.url));
const peakMemoryProbe = fileURLToPath(new URL('peak-memory.cjs', import.meta.url));

/** Numbers in [0, 1) from a seed (mulberry32), with `.int(n)` and `.pick(list)`. */
export function seededRandom(seed) {
  let state = seed >>> 0;
  const random = () => {
    state = (state + 0x6d2b79f5) >>> 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  random.int = (count) => Math.floor(random() * count);
  random.pick = (list) => list[random.int(list.length)];
  return random;
}

export function writeFiles(root, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
}

/** Installs npm packages (`name@version`) once, outside the project, and returns their node_modules folder. */
export function installPeer(...packages) {
  const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache');
  const folder = join(cache, 'bollard-bench', packages[0].replace(/[^\w.@-]/g, '_'));
  if (!existsSync(join(folder, 'installed'))) {
    writeFiles(folder, { 'package.json': '{"private":true}' });
    execFileSync('npm', ['install', '--ignore-scripts', '--omit=optional', ...packages], {
      cwd: folder,
      stdio: 'ignore',
    });
    writeFiles(folder, { installed: '' });
  }
  return join(folder, 'node_modules');
}

/**
 * Runs a program to its end with only PATH and `env` set (NODE_EXTRA_CA_CERTS alone triples Node's start-up).
 * An exit code outside `exits` throws, so that a crash is never timed as speed.
 */
export function run(program, args, { env, exits = [0], ...options } = {}) {
  const result = spawnSync(program, args, {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    ...options,
    env: { PATH: process.env.PATH, ...env },
  });
  if (!exits.includes(result.status)) {
    throw new Error(
      `${program} ${args.join(' ')} exited ${result.status}: ${result.error ?? result.stderr?.slice(-500)}`,
    );
  }
  return result;
}

export const runNode = (args, options) => run(process.execPath, args, options);
export const runBollard = (args, options) => runNode([cliPath, ...args], options);

/** Runs the CLI once and returns its time and its peak resident memory. `folder` takes a scratch file. */
export function profileBollard(args, folder, options = {}) {
  const report = join(folder, 'peak-memory');
  const started = performance.now();
  runNode(['--require', peakMemoryProbe, cliPath, ...args], {
    ...options,
    env: { ...options.env, PEAK_MEMORY_FILE: report },
  });
  return { milliseconds: performance.now() - started, megabytes: Number(readFileSync(report, 'utf8')) / 1024 };
}

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];

/**
 * Times `{ name: function }` in turns, so that a change in load falls on all alike, and returns `{ name: median ms }`.
 * A contender may return `{ milliseconds }` to leave its own set-up out.
 */
export async function interleave(contenders, { rounds = 5, warmUps = 1 } = {}) {
  const entries = Object.entries(contenders);
  const times = new Map(entries.map(([name]) => [name, []]));
  for (let round = 0; round < warmUps + rounds; round++) {
    for (const [name, contender] of round % 2 ? entries.toReversed() : entries) {
      const started = performance.now();
      const own = (await contender(round))?.milliseconds;
      if (round >= warmUps) times.get(name).push(own ?? performance.now() - started);
    }
  }
  return Object.fromEntries([...times].map(([name, samples]) => [name, percentile(samples, 0.5)]));
}

/** One line of the report: `value` in `unit`, held to `atMost` or `atLeast`, with the raw figures in `detail`. */
export function row({ work, beside = '', value, unit = '×', atMost, atLeast, detail = '' }) {
  const target = atMost !== undefined ? `≤ ${atMost}${unit}` : atLeast !== undefined ? `≥ ${atLeast}${unit}` : '';
  const holds = Number.isFinite(value) && value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
  return { work, beside, measured: `${Number(value.toPrecision(3))}${unit}`, target, holds, detail };
}
