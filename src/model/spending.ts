import { plural } from '../core/values.js';

export interface ModelSpending {
  calls: number;
  tokens: number;
  /** Null where the price is not known. */
  cost_usd: number | null;
  seconds: number;
}

export function spendingText({ calls, tokens, cost_usd }: ModelSpending): string {
  const cost = cost_usd === null ? 'price unknown' : `US$${cost_usd.toFixed(4)}`;
  return `${plural(calls, 'call')}, ${plural(tokens, 'token')}, ${cost}`;
}
