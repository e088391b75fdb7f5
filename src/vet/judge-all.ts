// Many targets, in order, on one thread or on several.
import { availableParallelism } from 'node:os';
import { BollardError, toBollardError, type ErrorDetails } from '../core/errors.js';
import { packagePath } from '../core/package.js';
import type { Target } from './input/target.js';
import { judge, type Judging } from './judge.js';
import { isInside } from './records/paths.js';
import type { VetResult } from './result.js';

export type Outcome = VetResult | BollardError;

export interface Settings extends Judging {
  /** Where the waivers were found, when nobody named the file. They do not apply to a skill that holds it. */
  foundWaiversAt?: string;
}

/** An error loses its class and details on the way between threads. */
export type SentOutcome = VetResult | { message: string; details: ErrorDetails };

const BATCH = 16;
// Below this, a thread spends longer warming up than it saves.
const TARGETS_PER_THREAD = 400;
const MAX_THREADS = 8;
const WORKER_HEAP = { maxOldGenerationSizeMb: 400, maxYoungGenerationSizeMb: 24 };

export async function judgeSafely(target: Target, { foundWaiversAt, ...judging }: Settings): Promise<Outcome> {
  const { source, alone } = target;
  const waivesItself = foundWaiversAt && typeof source === 'string' && !alone && isInside(source, foundWaiversAt);
  try {
    return await judge(target, waivesItself ? { ...judging, waivers: [] } : judging);
  } catch (error) {
    return toBollardError(error, target.path);
  }
}

export async function* judgeAll(targets: Target[], settings: Settings, jobs?: number): AsyncGenerator<Outcome> {
  const useful = Math.min(availableParallelism(), MAX_THREADS, Math.floor(targets.length / TARGETS_PER_THREAD));
  const threads = jobs ?? useful;
  // Functions cannot be sent to a worker, and entries that are not on disk hold functions.
  const canBeSent = !settings.review && !settings.baseOf && targets.every(({ source }) => typeof source === 'string');
  if (threads > 1 && canBeSent) yield* judgeOnThreads(targets, settings, threads);
  else for (const target of targets) yield await judgeSafely(target, settings);
}

async function* judgeOnThreads(targets: Target[], settings: Settings, threads: number): AsyncGenerator<Outcome> {
  const { Tinypool } = await import('tinypool');
  const pool = new Tinypool({
    filename: packagePath('dist', 'vet.worker.cjs'),
    minThreads: threads,
    maxThreads: threads,
    resourceLimits: WORKER_HEAP,
  });
  const run = async (batch: Target[]): Promise<Outcome[]> => {
    try {
      const sent = (await pool.run({ targets: batch, settings })) as SentOutcome[];
      return sent.map((outcome) =>
        'message' in outcome ? new BollardError(outcome.message, outcome.details) : outcome,
      );
    } catch (error) {
      // One skill that kills its worker must not take the results of the others with it.
      if (batch.length === 1) return [toBollardError(error, batch[0]?.path)];
      return (await Promise.all(batch.map((target) => run([target])))).flat();
    }
  };
  try {
    // Only so many batches run ahead of the reader, which keeps memory flat.
    const running: Promise<Outcome[]>[] = [];
    for (let start = 0; start < targets.length; start += BATCH) {
      running.push(run(targets.slice(start, start + BATCH)));
      if (running.length >= threads * 4) yield* (await running.shift()) ?? [];
    }
    for (const batch of running) yield* await batch;
  } finally {
    await pool.destroy();
  }
}
