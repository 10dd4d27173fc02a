/** How often chance alone would repeat a sample's rows, were their columns independent. */
import { range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import { Coder, isCoded } from "../../model/block.js";
import type { Distinct } from "./distinct.js";

export interface Chance {
  /** For each row, Π P(value | class). It is 0 for a row that has a text, or a measurement that no other row has. */
  likelihoods: Float64Array;
  /** The chance that a new row has the cells of one of these. Near 1, they are all the rows that there can be. */
  coverage: number;
  /** Whether one column of levels tells nearly all of them apart, as a code does in a look-up table. */
  keyed: boolean;
}

/** A numeric column with this many values, or with a value for most rows, is a measurement and not a code. */
const MEASURED_VALUES = 20;

export function chanceOf({ rows, keys, labelled }: Distinct): Chance {
  const { length, weights, labels, columns } = rows;
  const byClass = labels.levels.map((): number[] => []);
  for (let i = 0; i < length; i++) byClass[labels.codes[i]].push(i);
  const likelihoods = new Float64Array(length).fill(1);
  const overall = Float64Array.from(labelled, (count) => 1 / count);
  const [all, held] = [range(length), new Float64Array(length + 1)];
  let keyed = false;
  for (const [j, column] of columns.entries()) {
    const numeric = column instanceof Float64Array;
    const { values, holders, count } = valuesOf(keys(j), numeric);
    for (const own of byClass) timesShares(likelihoods, own, values, weights, held);
    timesShares(overall, all, values, weights, held);
    keyed ||= isCoded(column) && count > 0.9 * length;
    if (numeric ? count < Math.min(MEASURED_VALUES, 0.75 * length) : isCoded(column)) continue;
    for (let i = 0; i < length; i++)
      if (values[i] > 0 && (!numeric || holders[values[i]] === 1)) likelihoods[i] = overall[i] = 0;
  }
  // Cells that came with several labels did recur, however unlikely columns that echo each other make them seem.
  const texts = columns.some((column) => Array.isArray(column));
  for (let i = 0; i < length && !texts; i++) if (labelled[i] > 1) likelihoods[i] = 1;
  return { likelihoods, coverage: sum(overall), keyed };
}

/** Each row's value as a number from 1, or 0 if it is missing; how many rows hold each; and how many differ. */
function valuesOf(keys: Float64Array, numeric: boolean) {
  const [values, holders] = [new Int32Array(keys.length), new Int32Array(keys.length + 1)];
  const coder = new Coder<number>();
  let count = 0;
  for (let i = 0; i < keys.length; i++) {
    if (keys[i] < Infinity) values[i] = 1 + (numeric ? coder.code(keys[i]) : keys[i]);
    if (holders[values[i]]++ === 0) count++;
  }
  return { values, holders, count };
}

/** Multiplies each of some rows' products by its value's share of their weight. `held` is all zeros, and is left so. */
function timesShares(
  products: Float64Array,
  rows: readonly number[],
  values: Int32Array,
  weights: Float64Array,
  held: Float64Array,
): void {
  let total = 0;
  for (let k = 0; k < rows.length; k++) {
    held[values[rows[k]]] += weights[rows[k]];
    total += weights[rows[k]];
  }
  for (let k = 0; k < rows.length; k++) products[rows[k]] *= held[values[rows[k]]] / total;
  for (let k = 0; k < rows.length; k++) held[values[rows[k]]] = 0;
}
