// A live run is fixed in advance by a file, so that its cost is known and its analysis cannot follow its results.
import { z } from 'zod';
import { BollardError } from '../../../core/errors.js';
import { digestOf } from '../../../core/hash.js';
import { KiB } from '../../../core/limits.js';
import { readText } from '../../../core/read-file.js';
import { parseYaml, validateDocument } from '../../../core/yaml-file.js';
import { INPUT_OVERHEAD_TOKENS } from '../../../model/limits.js';
import { listPrice, toDollars, toNanodollars, worstCost } from '../../../model/prices.js';
import { generateCases, type LabelledCase } from '../cases.js';
import { GENERATOR_VERSION } from '../families.js';
import { ORACLE_VERSION } from '../oracle.js';

const MAX_PROTOCOL_BYTES = 128 * KiB;
const NOTHING_SENT = 'Nothing was sent.';

const count = z.int().positive();
const dollars = z.number().positive();

const protocolSchema = z.strictObject({
  version: z.literal(1, 'this release reads protocols of version 1 only'),
  endpoint: z.url({ protocol: /^https?$/ }),
  api_version: z.string(),
  model: z.string().min(1),
  max_tokens: count,
  retries: z.literal(0),
  fallback: z.null(),
  oracle: z.literal(ORACLE_VERSION),
  generator: z.literal(GENERATOR_VERSION),
  seed: z.int().nonnegative(),
  split: z.enum(['dev', 'holdout']),
  families: z.array(z.string()).min(1),
  cases: count,
  trials: count,
  max_calls_per_case: count.max(64),
  max_model_calls: count,
  max_request_bytes: count,
  max_cost_usd: dollars,
  input_overhead_tokens: z.literal(INPUT_OVERHEAD_TOKENS),
  prices: z.strictObject({
    as_of: z.iso.date(),
    input: dollars,
    output: dollars,
    cache_write: dollars,
    cache_read: dollars,
  }),
  data_scope: z.string(),
  analysis: z.string(),
});
export type Protocol = z.infer<typeof protocolSchema>;

export interface LivePlan {
  protocol: Protocol;
  digest: string;
  cases: LabelledCase[];
  /** If every call were made, with the longest request and the longest reply. */
  worstCostUsd: number;
}

/** Refuses a protocol that disagrees with the code, or that could cost more than its cap. */
export function readPlan(file: string): LivePlan {
  const document = parseYaml(readText(file, MAX_PROTOCOL_BYTES), file);
  const protocol = validateDocument(document, protocolSchema, NOTHING_SENT);
  const refuse = (field: keyof Protocol, cause: string, advice: string): BollardError =>
    new BollardError(cause, { ...document.locate([field]), advice: `${NOTHING_SENT} ${advice}` });

  const cases = generateCases(protocol);
  if (cases.length !== protocol.cases)
    throw refuse('cases', `these families hold ${cases.length} cases`, 'Mend the count or the families.');
  const calls = cases.length * protocol.trials * protocol.max_calls_per_case;
  if (calls > protocol.max_model_calls)
    throw refuse('max_model_calls', `the cases could make ${calls} calls`, 'Choose fewer cases or trials.');

  const inputTokens = protocol.max_request_bytes + protocol.input_overhead_tokens;
  const perCall = worstCost(inputTokens, protocol.max_tokens, protocol.prices);
  const listed = listPrice(`anthropic/${protocol.model}`);
  if (listed && worstCost(inputTokens, protocol.max_tokens, listed) > perCall)
    throw refuse('prices', 'these prices are below the list price', 'Mend them, so that the cap means what it says.');
  const worstCostUsd = toDollars(protocol.max_model_calls * perCall);
  if (protocol.max_model_calls * perCall > toNanodollars(protocol.max_cost_usd))
    throw refuse(
      'max_cost_usd',
      `the run could cost US$${worstCostUsd}, above its cap`,
      'Lower the calls or their size.',
    );
  return { protocol, digest: digestOf(protocol), cases, worstCostUsd };
}
