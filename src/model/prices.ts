import type { TokenUsage } from './provider.js';

/** US dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
  cache_write?: number;
  cache_read?: number;
}

/** List prices of 2026-09-25. */
const PRICES = new Map<string, Price>([
  ['anthropic/claude-sonnet-5-5', { input: 2, output: 10, cache_write: 2.5, cache_read: 0.2 }],
]);

export function listPrice(model: string): Price | undefined {
  return PRICES.get(model);
}

// Money is counted in whole billionths of a dollar, so that sums are exact.
export const toNanodollars = (dollars: number): number => Math.round(dollars * 1e9);
export const toDollars = (nanodollars: number): number => nanodollars / 1e9;

function nanodollarsFor(tokens: number, dollarsPerMillion: number): number {
  return Math.ceil((tokens * Math.round(dollarsPerMillion * 1e6)) / 1000);
}

export function costOf(usage: TokenUsage, price: Price): number {
  return (
    nanodollarsFor(usage.input, price.input) +
    nanodollarsFor(usage.output, price.output) +
    nanodollarsFor(usage.cache_write, price.cache_write ?? price.input) +
    nanodollarsFor(usage.cache_read, price.cache_read ?? price.input)
  );
}

/** Every input token at the dearest input price, and a reply as long as it may be. */
export function worstCost(inputTokens: number, outputTokens: number, price: Price): number {
  const dearest = Math.max(price.input, price.cache_write ?? 0, price.cache_read ?? 0);
  return nanodollarsFor(inputTokens, dearest) + nanodollarsFor(outputTokens, price.output);
}
