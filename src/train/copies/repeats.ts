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
  return sum(seenOnce(weights, commonFactor(weights) ?? 0)) / sum(weights) >= (1 - coverage) / 4;
}

/**
 * For each class, how many repeats make one observation where chance would repeat a row. It is their common factor
 * if every row was repeated, though not in a full design or a look-up table with equal replicates. It is Infinity for a
 * class that was oversampled at random: its rows are seldom alone, while another class's mostly are.
 */
export function repetitionOf(
  repeats: readonly number[],
  classes: ArrayLike<number>,
  count: number,
  { coverage, keyed }: Chance,
): number[] {
  const factorOf = (some: readonly number[]): number | undefined => {
    if (some.length < (coverage < SPARSE ? TELLING_ROWS.sparse : TELLING_ROWS.dense)) return undefined;
    return (keyed || coverage > FULL) && allEqual(some) ? 1 : (commonFactor(some) ?? 1);
  };
  const byClass = range(count).map((): number[] => []);
  for (const [i, times] of repeats.entries()) byClass[classes[i]].push(times);
  const overall = factorOf(repeats) ?? 1;
  const factors = byClass.map((own) => factorOf(own) ?? overall);
  const alone = byClass.map((own, c) =>
    own.length < TELLING_ROWS.dense ? NaN : seenOnce(own, factors[c]).length / own.length,
  );
  const most = Math.max(...alone.filter(Number.isFinite));
  const roomy = coverage < SPARSE || keyed;
  return factors.map((factor, c) => (roomy && most > 0.5 && alone[c] < most / 2 ? Infinity : factor));
}

function seenOnce(repeats: readonly number[], unit: number): number[] {
  return repeats.filter((times) => times < 1.5 * unit);
}
