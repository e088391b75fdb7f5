import { groupBy } from './values.js';

export interface Rate {
  hits: number;
  of: number;
  rate: number | null;
  /** 95% Wilson, widened for the likeness of cases in one family. */
  interval: [low: number, high: number] | null;
  design_effect: number | null;
}

const Z = 1.959963984540054;

const rounded = (value: number): number => Number(value.toFixed(6));

export function rateOf<Item extends { family: string }>(items: Item[], isHit: (item: Item) => boolean): Rate {
  const [hits, total] = [items.filter(isHit).length, items.length];
  if (total === 0) return { hits, of: total, rate: null, interval: null, design_effect: null };
  const share = hits / total;
  const residuals = [...groupBy(items, ({ family }) => family).values()].map(
    (members) => members.filter(isHit).length - members.length * share,
  );
  const effect = designEffect(residuals, share, total);
  const interval = wilson(share, total / (effect ?? 1));
  return { hits, of: total, rate: rounded(share), interval, design_effect: effect === null ? null : rounded(effect) };
}

function designEffect(residuals: number[], share: number, total: number): number | null {
  const families = residuals.length;
  if (families < 2 || share === 0 || share === 1) return null;
  const squares = residuals.reduce((sum, residual) => sum + residual ** 2, 0);
  const variance = ((families / (families - 1)) * squares) / total ** 2;
  return Math.max(1, variance / ((share * (1 - share)) / total));
}

function wilson(share: number, size: number): [number, number] {
  const centre = share + Z ** 2 / (2 * size);
  const spread = Z * Math.sqrt((share * (1 - share)) / size + Z ** 2 / (4 * size ** 2));
  const bound = (value: number): number => rounded(Math.min(1, Math.max(0, value / (1 + Z ** 2 / size))));
  return [bound(centre - spread), bound(centre + spread)];
}

/** The chance that k trials of a case, drawn from those made, are all right: C(right, k) / C(trials, k). */
export function allRightChance(right: number, trials: number, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= Math.max(right - drawn, 0) / (trials - drawn);
  return chance;
}

export function mean(values: number[]): number {
  return rounded(values.reduce((sum, value) => sum + value, 0) / Math.max(values.length, 1));
}

/** `69.8% (148/212, 50.5 to 84.0)`. */
export function formatRate({ hits, of, rate, interval }: Rate): string {
  if (rate === null || interval === null) return 'no cases';
  const percent = (share: number): string => (share * 100).toFixed(1);
  return `${percent(rate)}% (${hits}/${of}, ${interval.map(percent).join(' to ')})`;
}
