import { sum } from "./logs.js";
import type { Distribution } from "./moments.js";

/** The value that the row at this share of the way has. It is a quantile that never falls between two values. */
export function valueAt({ values, weights }: Distribution, share: number): number {
  let [rest, i] = [share * sum(weights) * (1 - 1e-12), 0];
  while (i < values.length - 1 && rest > weights[i]) rest -= weights[i++];
  return values[i];
}
