/** The usual range of each numeric column, which a model keeps so that drift can be told. Bins have open ends, and do not show it. */

import { range } from "../math/arrays.js";
import { valueAt } from "../math/ranks.js";
import { type Block, pick } from "../model/block.js";
import { distributionOf } from "./edges.js";

/** One for each column that a model reads: null if it is not numeric, or had no values. */
export type Ranges = ([low: number, high: number] | null)[];

/** The share left out at each end, so that one stray value does not hide a change of unit. */
export const TRIMMED = 0.005;
const LOOKED_AT = 2000;

export function rangesOf({ columns, length, weights }: Block & { weights?: Float64Array }): Ranges {
  const count = Math.min(length, LOOKED_AT);
  const rows = range(count).map((i) => Math.floor((i * length) / count));
  const own = weights && pick(weights, rows);
  return columns.map((column) => {
    const seen = column instanceof Float64Array ? distributionOf(pick(column, rows), own) : undefined;
    return seen?.values.length ? [valueAt(seen, TRIMMED), valueAt(seen, 1 - TRIMMED)] : null;
  });
}
