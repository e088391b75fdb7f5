import { isBollardError } from '../src/core/errors.js';

const PUMPED_LENGTH = 24_000;
const GROWTH = 4;
/** Linear time grows by GROWTH, and quadratic time by its square. */
const SUSPECT_GROWTH = 10;
const SUSPECT_MS = 60;
const TOO_SLOW_MS = 800;

/** What is wrong with reading this input, if anything. Failures with one `kind` are taken for the same. */
export async function failureOf(read, input) {
  try {
    await read(input);
    return undefined;
  } catch (error) {
    // A fault that was caught and wrapped is a fault all the same.
    const fault = isBollardError(error) && error.message.startsWith('unexpected fault') ? error.cause : error;
    if (isBollardError(fault)) return undefined;
    const frames = String(fault?.stack)
      .split('\n')
      .filter((line) => line.startsWith('    at '));
    return {
      kind: `${fault?.name}${frames[0]}`,
      detail: [String(fault).slice(0, 600), ...frames.slice(0, 5)].join('\n'),
      input,
    };
  }
}

/** The same for an input that can be made any length, whose time must grow in step with it. */
export async function growthFailureOf(read, inputOfLength) {
  const short = await timed(read, inputOfLength(PUMPED_LENGTH));
  if (short.failure || short.ms < SUSPECT_MS) return short.failure;
  const input = inputOfLength(PUMPED_LENGTH * GROWTH);
  const long = await timed(read, input);
  if (long.failure || long.ms < TOO_SLOW_MS) return long.failure;
  const warm = await timed(read, inputOfLength(PUMPED_LENGTH));
  if (long.ms < SUSPECT_GROWTH * warm.ms) return undefined;
  const repeated = JSON.stringify(input.slice(input.length / 3, input.length / 3 + 40));
  return {
    kind: `slow ${repeated}`,
    detail: `${warm.ms} ms, and ${long.ms} ms at ${GROWTH} times the length: ${repeated}`,
    input,
  };
}

/** Processor time, so that a busy machine fails nothing. */
export function cpuMilliseconds() {
  const { user, system } = process.cpuUsage();
  return Math.round((user + system) / 1000);
}

async function timed(read, input) {
  const started = cpuMilliseconds();
  const failure = await failureOf(read, input);
  return { failure, ms: cpuMilliseconds() - started };
}
