import { range } from "./arrays.js";
import { sum } from "./logs.js";

/** Enough to give a mean and a variance. `squares` is Σ w·(x − mean)². */
export interface Moments {
  weight: number;
  mean: number;
  squares: number;
}

export const NO_MOMENTS: Moments = { weight: 0, mean: 0, squares: 0 };

/** The moments of two groups together (Chan, Golub and LeVeque), or with sign −1, of `a` without `b`. */
export function combine(a: Moments, b: Moments, sign = 1): Moments {
  if (b.weight === 0) return a;
  if (a.weight === 0) return b;
  const weight = a.weight + sign * b.weight;
  if (weight <= 1e-12 * a.weight) return NO_MOMENTS;
  const gap = b.mean - a.mean;
  const share = (sign * b.weight) / weight;
  const squares = a.squares + sign * b.squares + gap * gap * a.weight * share;
  return { weight, mean: a.mean + gap * share, squares: Math.max(0, squares) };
}

/** Distinct values in increasing order, each with the weight of the rows that have it. */
export interface Distribution {
  values: Float64Array;
  weights: Float64Array;
}

export function momentsOf({ values, weights }: Distribution): Moments {
  return values.reduce((all, mean, i) => combine(all, { weight: weights[i], mean, squares: 0 }), NO_MOMENTS);
}

/** Quantiles as R computes them by default (type 7), reading weights as repeats. `shares` must increase. */
export function quantiles({ values, weights }: Distribution, shares: readonly number[]): number[] {
  const total = weights.reduce((a, b) => a + b, 0);
  let index = 0;
  let passed = weights[0];
  return shares.map((share) => {
    const position = Math.max(0, total - 1) * share;
    const whole = Math.floor(position);
    while (passed <= whole && index < values.length - 1) passed += weights[++index];
    const next = passed <= whole + 1 ? Math.min(index + 1, values.length - 1) : index;
    return values[index] + (position - whole) * (values[next] - values[index]);
  });
}

/** The middle value, or the lower of the two. Each counts as often as its weight says. */
export function median(values: readonly number[], weights?: readonly number[]): number {
  const order = range(values.length).sort((a, b) => values[a] - values[b]);
  let rest = (weights ? sum(weights) : values.length) / 2;
  for (const i of order) {
    rest -= weights?.[i] ?? 1;
    if (rest <= 1e-9) return values[i];
  }
  return NaN;
}
