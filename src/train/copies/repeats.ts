/** Telling real repeats from copies, and counts from sampling weights. Arrays run over a sample's different rows. */
import { range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import type { Chance } from "./chance.js";

/** A row is a copy of its like when fewer such rows than this are expected. */
export const LEAST_EXPECTED = 0.001;

/** Coverage below which most rows that could occur did not, and above which all did. */
const SPARSE = 0.5;
const FULL = 0.9;
/** So many different rows share a factor by no accident. It takes more where they may be a table of round figures. */
const TELLING_ROWS = { sparse: 8, dense: 20 };
/** A frequency table has about one line for each different row, or a few if some of its columns are not used. */
const MOST_LINES_A_ROW = 8;
const MOST_DIVISOR = 12;

const isWhole = (x: number): boolean => Math.abs(x - Math.round(x)) < 1e-6;
const allEqual = (values: readonly number[]): boolean => values.every((x) => Math.abs(x / values[0] - 1) < 1e-9);

/** The largest amount of which all are whole multiples, if the least of them is not many times that. */
function commonFactor(amounts: readonly number[]): number | undefined {
  const least = amounts.reduce((a, b) => Math.min(a, b));
  return range(MOST_DIVISOR)
    .map((k) => least / (k + 1))
    .find((factor) => amounts.every((amount) => isWhole(amount / factor)));
}

/** Whether the weights are those of a frequency table. */
export function areCounts(weights: readonly number[], lines: readonly number[], { coverage }: Chance): boolean {
  const [rows, whole] = [weights.length, weights.every(isWhole)];
  const even = allEqual(weights.map((weight, i) => weight / lines[i]));
  if (sum(lines) > rows && (even || !whole || sum(lines) > MOST_LINES_A_ROW * rows)) return false;
  if (coverage >= SPARSE) return true;
  if (rows < TELLING_ROWS.sparse) return whole;
  // Real counts that leave most rows unseen have many that were seen once (Good, 1953).
  const factor = commonFactor(weights) ?? 0;
  return sum(weights.filter((weight) => weight < 1.5 * factor)) / sum(weights) >= (1 - coverage) / 4;
}

/** How many times over the rows of each class were all repeated. A full design with equal replicates was not. */
export function repetitionOf(
  repeats: readonly number[],
  classes: ArrayLike<number>,
  count: number,
  { coverage }: Chance,
): number[] {
  const factorOf = (some: readonly number[]): number | undefined => {
    if (some.length < (coverage < SPARSE ? TELLING_ROWS.sparse : TELLING_ROWS.dense)) return undefined;
    return coverage > FULL && allEqual(some) ? 1 : (commonFactor(some) ?? 1);
  };
  const byClass = range(count).map((): number[] => []);
  for (const [i, times] of repeats.entries()) byClass[classes[i]].push(times);
  const overall = factorOf(repeats) ?? 1;
  return byClass.map((own) => factorOf(own) ?? overall);
}
