/** Leave-one-out evidence for categorical and binned features. It costs no retraining: subtract the row. */
import { sum } from "../math/logs.js";
import type { Column } from "../model/block.js";
import { lift, shareCounts, smoothedShare } from "../model/frequencies.js";
import type { Grid } from "../model/grid.js";
import { type HeldOut, leftOut, type Trial } from "./held-out.js";

const BANDWIDTHS = [0, 0.002, 0.004, 0.008, 0.016, 0.032, 0.064, 0.128, 0.256];

interface Tabled {
  grid: Grid;
  rowsOf(column: Column): Int32Array;
}

/** The counts as they would be without one row. */
class Without {
  private readonly classes: number;
  private readonly shared: Float64Array;
  private readonly levelTotals: Float64Array;
  private readonly classTotals: readonly number[];
  private readonly total: number;

  constructor(grid: Grid, bandwidth: number, classTotals: readonly number[]) {
    this.classes = grid.classes;
    this.shared = shareCounts(grid, bandwidth);
    this.levelTotals = new Float64Array(grid.rows);
    for (let at = 0; at < this.shared.length; at++) this.levelTotals[(at / grid.classes) | 0] += this.shared[at];
    this.classTotals = classTotals;
    this.total = sum(classTotals);
  }

  /** The lift of class c at a level, without `amount` rows of class `own` there. */
  lift(level: number, c: number, own: number, amount: number): number {
    const taken = c === own ? amount : 0;
    const share = smoothedShare(this.classTotals[c] - taken, this.total - amount, this.classes);
    return lift(this.shared[level * this.classes + c] - taken, this.levelTotals[level] - amount, share);
  }
}

/** The column's own leave-one-out log loss, up to a constant. It needs only the counts. */
function ownLoss({ cells, rows, classes }: Grid, without: Without): number {
  let loss = 0;
  for (let level = 0; level < rows; level++) {
    for (let c = 0; c < classes; c++) {
      const count = cells[level * classes + c];
      if (count > 0) loss -= count * Math.log(without.lift(level, c, c, Math.min(1, count)));
    }
  }
  return loss;
}

function least<T>(candidates: readonly T[], lossOf: (candidate: T) => number): T {
  const losses = candidates.map(lossOf);
  const lowest = Math.min(...losses);
  return candidates[losses.findIndex((loss) => loss <= lowest + 1e-9)];
}

export function heldOutFromTable(trial: Trial, j: number, feature: Tabled, ordered: boolean): HeldOut {
  const { grid } = feature;
  const { rows, classes, counts } = trial;
  const width = grid.classes;
  const bandwidths = ordered && grid.rows > 2 ? BANDWIDTHS : [0];
  const choices = bandwidths.map((bandwidth) => ({ bandwidth, without: new Without(grid, bandwidth, counts.totals) }));
  const { bandwidth, without } = least(choices, (choice) => ownLoss(grid, choice.without));

  const levels = feature.rowsOf(trial.block.columns[j]);
  const component = new Float32Array(rows * width);
  // Rows of the same level and class have the same evidence, so it is computed for the first and copied.
  const firstWith = new Int32Array(grid.rows * width);
  for (let row = 0; row < rows; row++) {
    const level = levels[row];
    if (level < 0) continue;
    const cell = level * width + classes[row];
    const first = firstWith[cell] - 1;
    const amount = Math.min(leftOut(trial, row), grid.cells[cell]);
    if (first >= 0 && amount === 1) {
      for (let c = 0; c < width; c++) component[c * rows + row] = component[c * rows + first];
      continue;
    }
    for (let c = 0; c < width; c++) component[c * rows + row] = Math.log(without.lift(level, c, classes[row], amount));
    if (amount === 1) firstWith[cell] = row + 1;
  }
  return { shape: { bandwidth }, components: [component], scales: [1] };
}
