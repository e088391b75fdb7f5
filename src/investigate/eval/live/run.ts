import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { BollardError } from '../../../core/errors.js';
import { packageVersion } from '../../../core/package.js';
import { writeFileAtomic } from '../../../core/write-file.js';
import { Model, ModelFailure, type FailureStatus, type ModelSpending } from '../../../model/index.js';
import { DEFAULT_LIMITS } from '../../../model/limits.js';
import { anthropicProvider } from '../../../model/providers/anthropic.js';
import { recorderTo, type Exchange } from '../../../model/recording.js';
import { ModelError } from '../../loop/errors.js';
import type { Planner } from '../../loop/index.js';
import { modelPlanner } from '../../review/model-planner.js';
import { ownCheckout } from '../checkout.js';
import { metricsOf, type Metrics } from '../metrics.js';
import { runTrials, type TrialOptions } from '../trials.js';
import { checkCodeIsCommitted, keyIfConsented } from './consent.js';
import type { LivePlan, Protocol } from './protocol.js';

export interface LiveRun {
  protocol: Protocol;
  protocol_digest: string;
  bollard: { version: string; commit: string | null };
  status: 'completed' | 'stopped' | 'no_model_calls';
  /** The first reason to stop. Nothing is sent after it. */
  stop: string | null;
  ledger: ModelSpending;
  /** Null unless the run completed: a part of the cases would be a biased sample. */
  metrics: Metrics | null;
}

export interface LiveOptions extends Pick<TrialOptions, 'onProgress'> {
  confirmedSpend?: number;
  /** Gets live-run.json and exchanges.jsonl. */
  out: string;
}

const STOP_FOR: Partial<Record<FailureStatus, string>> = {
  unreachable: 'transport_error',
  rate_limited: 'http_status',
  server_error: 'http_status',
  request_rejected: 'http_status',
  reply_too_large: 'response_too_large',
};

export async function runLive({ protocol, digest, cases }: LivePlan, options: LiveOptions): Promise<LiveRun> {
  const apiKey = keyIfConsented(protocol, options.confirmedSpend, process.env);
  const checkout = ownCheckout();
  if (checkout) checkCodeIsCommitted(checkout);
  const recording = join(options.out, 'exchanges.jsonl');
  if (existsSync(recording))
    throw new BollardError('this folder holds an earlier run', { file: options.out, advice: 'Choose another --out.' });

  const latch: Latch = { stop: null };
  const model = await meteredModel(protocol, apiKey, latch, recorderTo(recording));
  const trials = await runTrials(() => untilStopped(modelPlanner(model), latch), cases, {
    trials: protocol.trials,
    policy: { max_model_calls: protocol.max_calls_per_case },
    onProgress: options.onProgress,
  });
  const ending = model.spending.calls > 0 ? 'completed' : 'no_model_calls';
  const status = latch.stop === null ? ending : 'stopped';
  const run: LiveRun = {
    protocol,
    protocol_digest: digest,
    bollard: { version: packageVersion(), commit: checkout?.commit ?? null },
    status,
    stop: latch.stop,
    ledger: model.spending,
    metrics: status === 'completed' ? metricsOf(trials) : null,
  };
  writeFileAtomic(join(options.out, 'live-run.json'), `${JSON.stringify(run, null, 2)}\n`);
  return run;
}

interface Latch {
  stop: string | null;
}

async function meteredModel(
  protocol: Protocol,
  apiKey: string,
  latch: Latch,
  record: (exchange: Exchange) => void,
): Promise<Model> {
  const inspect = (url: string, init: RequestInit): void => {
    if (matchesProtocol(protocol, url, init)) return;
    latch.stop ??= 'request_mismatch';
    throw new ModelFailure('request_rejected', 'it does not match the protocol');
  };
  const connection = { model: protocol.model, apiKey, baseUrl: protocol.endpoint, inspect };
  return new Model({
    name: `anthropic/${protocol.model}`,
    provider: await anthropicProvider(connection),
    price: protocol.prices,
    limits: {
      maxCalls: protocol.max_model_calls,
      maxCost: protocol.max_cost_usd,
      maxTokens: Infinity,
      maxSeconds: Infinity,
      timeout: DEFAULT_LIMITS.timeout,
      retries: protocol.retries,
      replyTokens: protocol.max_tokens,
    },
    onExchange(exchange) {
      latch.stop ??= reasonToStop(exchange, protocol);
      try {
        record(exchange);
      } catch (error) {
        latch.stop ??= 'recording_failed';
        throw error;
      }
    },
  });
}

function matchesProtocol(protocol: Protocol, url: string, { body, headers }: RequestInit): boolean {
  if (typeof body !== 'string' || Buffer.byteLength(body) > protocol.max_request_bytes) return false;
  const { model, max_tokens } = JSON.parse(body) as Record<string, unknown>;
  return (
    url === new URL('/v1/messages', protocol.endpoint).href &&
    new Headers(headers).get('anthropic-version') === protocol.api_version &&
    model === protocol.model &&
    max_tokens === protocol.max_tokens
  );
}

function reasonToStop({ failure, completion, charged, reserved }: Exchange, protocol: Protocol): string | null {
  // A call cancelled at a deadline has been charged its worst case, so the ledger still holds.
  if (failure?.status === 'timed_out' || failure?.status === 'cancelled') return null;
  if (failure) return STOP_FOR[failure.status] ?? 'response_unchecked';
  if (!completion?.usage) return 'usage_missing';
  if (completion.served_model !== protocol.model) return 'served_model_mismatch';
  return charged.cost_usd > reserved.cost_usd ? 'worst_case_exceeded' : null;
}

function untilStopped(planner: Planner, latch: Latch): Planner {
  const whileRunning = (): Planner => {
    if (latch.stop !== null) throw new ModelError('The live run has stopped.');
    return planner;
  };
  return {
    provenance: planner.provenance,
    chooseAction: (...args) => whileRunning().chooseAction(...args),
    produceResult: (...args) => whileRunning().produceResult(...args),
  };
}
