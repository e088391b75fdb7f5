// Feeds one reader until it is stopped. Each input is put in shared memory first, where it outlives a hang or a crash.
import { parentPort, workerData } from 'node:worker_threads';
import { Mutator } from './mutate.js';
import { READERS } from './readers.js';
import { failureOf, growthFailureOf } from './trial.js';

const PUMP_EVERY = 25;

const { name, seeds, seed, progress, current } = workerData;
const shared = Buffer.from(current);
function read(input) {
  progress[1] = shared.write(input);
  return READERS[name](input);
}

for (;;) {
  const number = Atomics.add(progress, 0, 1);
  const mutator = new Mutator(seeds, seed, number);
  const input = mutator.mutant();
  const failure = await (number % PUMP_EVERY === 1
    ? growthFailureOf(read, mutator.pump(input))
    : failureOf(read, input));
  if (failure) parentPort.postMessage(failure);
}
