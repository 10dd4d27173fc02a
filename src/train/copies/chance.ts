/** How often chance alone would repeat a sample's rows, were their columns independent. */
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
  const [classes, total] = [labels.levels.length, sum(weights)];
  const classTotals = new Float64Array(classes);
  for (let i = 0; i < length; i++) classTotals[labels.codes[i]] += weights[i];
  const likelihoods = new Float64Array(length).fill(1);
  const overall = Float64Array.from(labelled, (count) => 1 / count);
  let keyed = false;
  for (const [j, column] of columns.entries()) {
    const cellKeys = keys(j);
    const [coder, inClass] = [new Coder<number>(), new Coder<number>()];
    const [values, cells, holders] = [0, 1, 2].map(() => new Int32Array(length));
    const [valueWeights, cellWeights] = [0, 1].map(() => new Float64Array(length));
    for (let i = 0; i < length; i++) {
      values[i] = coder.code(cellKeys[i]);
      cells[i] = inClass.code(values[i] * classes + labels.codes[i]);
      holders[values[i]]++;
      valueWeights[values[i]] += weights[i];
      cellWeights[cells[i]] += weights[i];
    }
    keyed ||= isCoded(column) && coder.levels.length > 0.9 * length;
    const numeric = column instanceof Float64Array;
    const measured = numeric && coder.levels.length >= Math.min(MEASURED_VALUES, 0.75 * length);
    for (let i = 0; i < length; i++) {
      const unique = cellKeys[i] < Infinity && (numeric ? measured && holders[values[i]] === 1 : !isCoded(column));
      likelihoods[i] *= unique ? 0 : cellWeights[cells[i]] / classTotals[labels.codes[i]];
      overall[i] *= unique ? 0 : valueWeights[values[i]] / total;
    }
  }
  // Cells that came with several labels did recur, however unlikely columns that echo each other make them seem.
  const texts = columns.some((column) => Array.isArray(column));
  for (let i = 0; i < length && !texts; i++) if (labelled[i] > 1) likelihoods[i] = 1;
  return { likelihoods, coverage: sum(overall), keyed };
}
