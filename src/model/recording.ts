// A recording is JSON Lines, one exchange a line, written as each call ends.
import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import { BollardError, toBollardError } from '../core/errors.js';
import { digestOf } from '../core/hash.js';
import { parseJsonLines } from '../core/json-lines.js';
import { readText } from '../core/read-file.js';
import { groupBy } from '../core/values.js';
import { validateDocument } from '../core/yaml-file.js';
import { FAILURE_STATUSES, ModelFailure, type FailureStatus } from './failure.js';
import { MAX_RECORDING_BYTES } from './limits.js';
import type { Completion, ModelRequest, Provider } from './provider.js';

export const RECORDING_VERSION = 1;

export interface Exchange {
  version: typeof RECORDING_VERSION;
  at: string;
  model: string;
  request: ModelRequest;
  /** What came back, if anything did. */
  completion?: Completion;
  /** Why nothing did. */
  failure?: { status: FailureStatus; detail?: string };
  reserved: { tokens: number; cost_usd: number };
  charged: { tokens: number; cost_usd: number };
}

/** Appends to the file. It is made at once, so that a path that cannot be written is found before anything is paid. */
export function recorderTo(file: string): (exchange: Exchange) => void {
  const append = (text: string): void => {
    try {
      mkdirSync(dirname(file), { recursive: true });
      appendFileSync(file, text, { mode: 0o600 });
    } catch (error) {
      throw toBollardError(error, file);
    }
  };
  append('');
  return (exchange) => append(`${JSON.stringify(exchange)}\n`);
}

const tokens = z.int().nonnegative();
const recordedSchema = z.object({
  version: z.literal(RECORDING_VERSION, 'this release reads recordings of version 1 only'),
  model: z.string(),
  request: z.record(z.string(), z.unknown()),
  completion: z
    .object({
      stop: z.enum(['finished', 'refused', 'cut_off', 'other']),
      text: z.string(),
      usage: z.object({ input: tokens, output: tokens, cache_write: tokens, cache_read: tokens }).optional(),
      served_model: z.string().optional(),
    })
    .optional(),
  failure: z.object({ status: z.enum(FAILURE_STATUSES), detail: z.string().optional() }).optional(),
});

/** Answers from a recording, with no network. Equal requests get their answers in the order recorded. */
export function replayProvider(file: string, model: string): Provider {
  const exchanges = parseJsonLines(readText(file, MAX_RECORDING_BYTES), file).map((line) =>
    validateDocument(
      line,
      recordedSchema,
      'Give a file that --model-record wrote, with this release or an earlier one.',
    ),
  );
  const ofModel = exchanges.filter((exchange) => exchange.model === model);
  if (ofModel.length === 0) {
    const advice = exchanges[0] ? `It was recorded with --model ${exchanges[0].model}.` : 'Record it again.';
    throw new BollardError(`this recording holds no exchange with ${model}`, { file, advice });
  }
  const byRequest = groupBy(ofModel, ({ request }) => digestOf(request));
  return (request) => {
    const { completion, failure } = byRequest.get(digestOf(request))?.shift() ?? {};
    if (completion) return Promise.resolve(completion);
    return Promise.reject(new ModelFailure(failure?.status ?? 'not_recorded', failure?.detail));
  };
}
