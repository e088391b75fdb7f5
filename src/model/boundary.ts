// Every question to a model passes through here, so that a hostile or broken one can waste its budget and no more.
import { setTimeout as sleep } from 'node:timers/promises';
import { tryParseJson } from '../core/json.js';
import { maskDeep, maskSecrets } from '../secrets/index.js';
import { ModelBudget, type BudgetLimits, type Charge } from './budget.js';
import { ModelFailure, type FailureStatus } from './failure.js';
import { toDollars, type Price } from './prices.js';
import { toRequest, type Question } from './prompt.js';
import type { Completion, ModelRequest, Provider } from './provider.js';
import { RECORDING_VERSION, type Exchange } from './recording.js';
import type { ModelSpending } from './spending.js';

export interface ModelLimits extends BudgetLimits {
  /** Further calls after a 429, a 5xx or a lost connection. Each is reserved like the first. */
  retries: number;
  /** The longest reply, with its thinking. */
  replyTokens: number;
}

export interface BoundarySettings {
  name: string;
  provider: Provider;
  limits: ModelLimits;
  price?: Price;
  onExchange(exchange: Exchange): void;
}

const WORTH_RETRYING: FailureStatus[] = ['rate_limited', 'server_error', 'unreachable'];
const FIRST_RETRY_DELAY_MS = 500;
const STOP_FAILURES = { refused: 'refused', cut_off: 'cut_off', other: 'invalid_reply' } as const;

export class Model {
  /** `provider/name`. */
  readonly name: string;
  private readonly budget: ModelBudget;

  constructor(private readonly settings: BoundarySettings) {
    this.name = settings.name;
    this.budget = new ModelBudget(settings.limits, settings.price);
  }

  get spending(): ModelSpending {
    return this.budget.spending;
  }

  /** A reply that is whole, fits the schema and cites only what exists. Anything else throws `ModelFailure`. */
  async ask<Reply>(question: Question<Reply>, signal?: AbortSignal): Promise<Reply> {
    const { replyTokens, retries } = this.settings.limits;
    const request = toRequest(question, replyTokens);
    for (let attempt = 0; ; attempt++) {
      const outcome = await this.exchange(request, signal);
      if (!(outcome instanceof ModelFailure)) return accept(outcome, question);
      if (attempt >= retries || question.mayRetry === false || !WORTH_RETRYING.includes(outcome.status)) throw outcome;
      await sleep(FIRST_RETRY_DELAY_MS * 2 ** attempt);
    }
  }

  private async exchange(request: ModelRequest, signal?: AbortSignal): Promise<Completion | ModelFailure> {
    if (signal?.aborted) throw new ModelFailure('cancelled');
    const reservation = this.budget.reserve(request);
    const startedAt = performance.now();
    const outcome = await this.send(request, reservation.seconds, signal);
    const failed = outcome instanceof ModelFailure;
    const charged = reservation.settle(failed ? undefined : outcome.usage, (performance.now() - startedAt) / 1000);
    this.settings.onExchange({
      version: RECORDING_VERSION,
      at: new Date().toISOString(),
      model: this.name,
      request,
      ...(failed ? { failure: { status: outcome.status, detail: outcome.detail } } : { completion: outcome }),
      reserved: forRecord(reservation),
      charged: forRecord(charged),
    });
    return outcome;
  }

  private async send(request: ModelRequest, seconds: number, signal?: AbortSignal): Promise<Completion | ModelFailure> {
    const inFlight = new AbortController();
    const cancel = (): void => inFlight.abort(new ModelFailure('cancelled'));
    const timer = setTimeout(() => inFlight.abort(new ModelFailure('timed_out')), Math.ceil(seconds * 1000));
    signal?.addEventListener('abort', cancel);
    try {
      return masked(await this.settings.provider(request, inFlight.signal));
    } catch (error) {
      const cause: unknown = inFlight.signal.reason ?? error;
      return cause instanceof ModelFailure ? cause : new ModelFailure('invalid_reply');
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
    }
  }
}

function accept<Reply>({ stop, text }: Completion, { reply, isGrounded }: Question<Reply>): Reply {
  if (stop !== 'finished') throw new ModelFailure(STOP_FAILURES[stop]);
  const parsed = reply.safeParse(tryParseJson(text));
  if (!parsed.success) throw new ModelFailure('invalid_reply');
  if (isGrounded?.(parsed.data) === false) throw new ModelFailure('ungrounded');
  return parsed.data;
}

// JSON is masked value by value, since masking its text could break its quotes.
function masked(completion: Completion): Completion {
  const value = tryParseJson(completion.text);
  const text = value === undefined ? maskSecrets(completion.text) : JSON.stringify(maskDeep(value));
  return { ...completion, text, served_model: completion.served_model && maskSecrets(completion.served_model) };
}

function forRecord({ tokens, nanodollars }: Charge): Exchange['charged'] {
  return { tokens, cost_usd: toDollars(nanodollars) };
}
