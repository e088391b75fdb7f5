import { ModelFailure } from './failure.js';
import { INPUT_OVERHEAD_TOKENS } from './limits.js';
import { costOf, toDollars, toNanodollars, worstCost, type Price } from './prices.js';
import type { ModelRequest, TokenUsage } from './provider.js';
import type { ModelSpending } from './spending.js';

export interface BudgetLimits {
  maxCalls: number;
  /** Input and output together. */
  maxTokens: number;
  /** US dollars. It binds only where the price is known. */
  maxCost: number;
  /** Summed over all calls. */
  maxSeconds: number;
  /** Seconds for one call. */
  timeout: number;
  /** For a process that runs until it is stopped: the budget starts afresh after this many seconds. */
  renewEvery?: number;
}

export interface Charge {
  tokens: number;
  nanodollars: number;
  seconds: number;
}

export interface Reservation extends Charge {
  /** Replaces the worst case with what was used. Without a report of usage, the worst case is charged. */
  settle(usage: TokenUsage | undefined, seconds: number): Charge;
}

const nothingSpent = (): Charge & { calls: number } => ({ calls: 0, tokens: 0, nanodollars: 0, seconds: 0 });

export class ModelBudget {
  private spent = nothingSpent();
  private renewedAt = performance.now();

  constructor(
    private readonly limits: BudgetLimits,
    private readonly price: Price | undefined,
  ) {}

  /** Sets the worst case of one call aside, or throws if any limit could be passed. */
  reserve(request: ModelRequest): Reservation {
    this.renewIfDue();
    const { spent, limits, price } = this;
    // No token is shorter than a byte.
    const inputTokens = Buffer.byteLength(JSON.stringify(request)) + INPUT_OVERHEAD_TOKENS;
    const worst: Charge = {
      tokens: inputTokens + request.max_tokens,
      nanodollars: price ? worstCost(inputTokens, request.max_tokens, price) : 0,
      seconds: Math.min(limits.timeout, limits.maxSeconds - spent.seconds),
    };
    const passed = this.limitPassedBy(worst);
    if (passed) throw new ModelFailure('budget_exhausted', passed);
    spent.calls++;
    add(spent, worst, 1);
    return {
      ...worst,
      settle: (usage, seconds) => {
        const used = { ...(usage ? this.chargeFor(usage) : worst), seconds };
        add(spent, worst, -1);
        add(spent, used, 1);
        return used;
      },
    };
  }

  get spending(): ModelSpending {
    const { calls, tokens, nanodollars, seconds } = this.spent;
    return { calls, tokens, cost_usd: this.price ? toDollars(nanodollars) : null, seconds: Number(seconds.toFixed(3)) };
  }

  private limitPassedBy(worst: Charge): string | undefined {
    const { spent, limits } = this;
    if (spent.calls >= limits.maxCalls) return `--model-max-calls ${limits.maxCalls}`;
    if (spent.tokens + worst.tokens > limits.maxTokens) return `--model-max-tokens ${limits.maxTokens}`;
    if (spent.nanodollars + worst.nanodollars > toNanodollars(limits.maxCost))
      return `--model-max-cost ${limits.maxCost}`;
    return worst.seconds > 0 ? undefined : `--model-max-seconds ${limits.maxSeconds}`;
  }

  private chargeFor(usage: TokenUsage): Omit<Charge, 'seconds'> {
    return {
      tokens: usage.input + usage.output + usage.cache_write + usage.cache_read,
      nanodollars: this.price ? costOf(usage, this.price) : 0,
    };
  }

  private renewIfDue(): void {
    if (performance.now() - this.renewedAt < (this.limits.renewEvery ?? Infinity) * 1000) return;
    this.spent = nothingSpent();
    this.renewedAt = performance.now();
  }
}

function add(total: Charge, charge: Charge, sign: 1 | -1): void {
  total.tokens += sign * charge.tokens;
  total.nanodollars += sign * charge.nanodollars;
  total.seconds += sign * charge.seconds;
}
