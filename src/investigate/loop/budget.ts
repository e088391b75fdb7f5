import type { Clock } from './clock.js';
import { BudgetError } from './errors.js';
import type { InvestigationPolicy } from './ports.js';
import type { BudgetUsage } from './record.js';

export type CallKind = 'model' | 'tool';

/** Counts into `usage`. Nothing is refunded. */
export class Budget {
  private readonly startedAt: number;
  private readonly deadline = new AbortController();

  constructor(
    private readonly usage: BudgetUsage,
    private readonly policy: InvestigationPolicy,
    private readonly clock: Clock,
  ) {
    this.startedAt = clock.monotonicSeconds() - usage.runtime_seconds;
  }

  get signal(): AbortSignal {
    return this.deadline.signal;
  }

  /** Counts one call, unless any of the limits has been reached. */
  reserve(kind: CallKind): void {
    const { usage, policy } = this;
    this.secondsLeft();
    if (usage.model_calls >= policy.maxModelCalls) throw new BudgetError('The limit on model calls was reached.');
    if (usage.tool_calls >= policy.maxToolCalls) throw new BudgetError('The limit on tool calls was reached.');
    if (usage.evidence_items >= policy.maxEvidenceItems) throw new BudgetError('The limit on evidence was reached.');
    usage[`${kind}_calls`]++;
  }

  /** The call's answer if it comes in time. At the deadline the call is cancelled, and a late answer is discarded. */
  async inTime<Value>(call: () => Value | Promise<Value>): Promise<Value> {
    const secondsLeft = this.secondsLeft();
    const pending = call();
    const answer = isThenable(pending) ? await this.race(pending, secondsLeft) : pending;
    this.secondsLeft();
    return answer;
  }

  /** Brings `usage.runtime_seconds` up to date. */
  measureTime(): number {
    const elapsed = this.clock.monotonicSeconds() - this.startedAt;
    this.usage.runtime_seconds = Math.round(elapsed * 1e6) / 1e6;
    return elapsed;
  }

  private secondsLeft(): number {
    const left = this.policy.maxRuntimeSeconds - this.measureTime();
    if (left <= 0) throw outOfTime();
    return left;
  }

  private race<Value>(pending: Promise<Value>, seconds: number): Promise<Value> {
    let timer: NodeJS.Timeout;
    const expiry = new Promise<never>((_, reject) => {
      timer = setTimeout(() => {
        reject(outOfTime());
        this.deadline.abort();
      }, seconds * 1000);
    });
    return Promise.race([expiry, pending]).finally(() => clearTimeout(timer));
  }
}

function outOfTime(): BudgetError {
  return new BudgetError('The time limit was reached.');
}

function isThenable<Value>(value: Value | Promise<Value>): value is Promise<Value> {
  return typeof (value as { then?: unknown } | null | undefined)?.then === 'function';
}
