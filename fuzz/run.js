// npm run fuzz -- [READER...] [--minutes N] [--seed N] [--corpus DIR]
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';
import { build } from 'esbuild';
import { SEEDS } from './seeds.js';

const OUT = '.cache/fuzz';
const HANG_CPU_SECONDS = 10;
const HEAP_MB = 512;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    minutes: { type: 'string', default: '1' },
    seed: { type: 'string', default: '1' },
    corpus: { type: 'string' },
  },
});
const [minutes, seed] = [Number(values.minutes), Number(values.seed)];
const names = positionals.length > 0 ? positionals : Object.keys(SEEDS);
if (!(minutes > 0) || !Number.isInteger(seed) || !names.every((name) => Object.hasOwn(SEEDS, name))) {
  console.error(`usage: npm run fuzz -- [${Object.keys(SEEDS).join('|')}]... [--minutes N] [--seed N] [--corpus DIR]`);
  process.exit(2);
}

const cpuSeconds = () => process.cpuUsage().user / 1e6;

function readCorpus(folder) {
  const files = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  return files
    .sort()
    .filter((file) => statSync(file).isFile())
    .map((file) => readFileSync(file, 'utf8'));
}

async function bundleWorker() {
  const outfile = `./${OUT}/worker-${process.pid}.mjs`;
  await build({
    entryPoints: ['fuzz/worker.js'],
    bundle: true,
    packages: 'external',
    format: 'esm',
    platform: 'node',
    outfile,
    banner: { js: "const require = (await import('node:module')).createRequire(import.meta.url);" },
  });
  return outfile;
}

/** Runs one worker until the processor time is spent, or until an input hangs or kills it. */
function supervise(script, workerData, until, report) {
  const { progress, current } = workerData;
  const worker = new Worker(script, {
    workerData,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB, stackSizeMb: 1 },
  });
  const reportCurrent = (detail) => {
    const input = Buffer.from(current).toString('utf8', 0, progress[1]);
    report({ kind: `${detail} ${progress[0]}`, detail, input });
  };
  let latest = { number: progress[0], cpu: cpuSeconds() };
  const watchdog = setInterval(() => {
    if (progress[0] !== latest.number) latest = { number: progress[0], cpu: cpuSeconds() };
    const hangs = cpuSeconds() - latest.cpu > HANG_CPU_SECONDS;
    if (hangs) reportCurrent(`no result after ${HANG_CPU_SECONDS} s of processor time`);
    if (!hangs && cpuSeconds() < until) return;
    clearInterval(watchdog);
    void worker.terminate();
  }, 500);
  worker.on('message', report).on('error', (error) => {
    if (progress[0] === 0) throw error;
    reportCurrent(String(error));
  });
  return new Promise((resolve) => worker.on('exit', () => resolve(clearInterval(watchdog))));
}

async function fuzz(script, name, seeds) {
  const kinds = new Set();
  const report = ({ kind, detail, input }) => {
    if (kinds.has(kind)) return;
    kinds.add(kind);
    const file = `${OUT}/${name}-${createHash('sha256').update(input).digest('hex').slice(0, 8)}.txt`;
    writeFileSync(file, input);
    console.log(`${file}: ${detail}\n`);
    process.exitCode = 1;
  };
  // The number of inputs so far, and the length of the current one.
  const progress = new Int32Array(new SharedArrayBuffer(8));
  const workerData = { name, seeds, seed, progress, current: new SharedArrayBuffer(2 ** 20) };
  // Processor time, so that a busy machine takes longer and tries no fewer inputs.
  const until = cpuSeconds() + minutes * 60;
  while (cpuSeconds() < until) await supervise(script, workerData, until, report);
  console.log(`${name}: ${progress[0]} inputs in ${minutes} min of processor time, ${kinds.size} failed`);
}

mkdirSync(OUT, { recursive: true });
const script = await bundleWorker();
const corpus = values.corpus ? readCorpus(values.corpus) : [];
for (const name of names) await fuzz(script, name, [...SEEDS[name], ...corpus]);
rmSync(script);
