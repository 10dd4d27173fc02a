/** The usual range of each numeric column, which a model keeps so that drift can be told. Bins have open ends, and do not show it. */
import type { Block } from "../model/block.js";

/** One for each column that a model reads: null if it is not numeric, or had no values. */
export type Ranges = ([low: number, high: number] | null)[];

/** The share left out at each end, so that one stray value does not hide a change of unit. */
export const TRIMMED = 0.005;
const LOOKED_AT = 2000;

export function rangesOf({ columns, length }: Block): Ranges {
  const step = Math.ceil(length / LOOKED_AT);
  return columns.map((column) => {
    if (!(column instanceof Float64Array)) return null;
    const values = column.filter((x, row) => row % step === 0 && !Number.isNaN(x)).sort();
    const cut = Math.floor(TRIMMED * values.length);
    return values.length > 0 ? [values[cut], values[values.length - 1 - cut]] : null;
  });
}
