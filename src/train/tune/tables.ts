/** Leave-one-out evidence for categorical and binned features. It costs no retraining: subtract the row. */
import { sum } from "../../math/logs.js";
import type { Column } from "../../model/block.js";
import { lift, shareCounts, smoothedShare } from "../../model/frequencies.js";
import type { Grid } from "../../model/grid.js";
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

  /** The lift of class c at a level, without `amount` rows there, of which `taken` are of that class. */
  lift(level: number, c: number, taken: number, amount: number): number {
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
      const amount = Math.min(1, count);
      if (count > 0) loss -= count * Math.log(without.lift(level, c, amount, amount));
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
  const amounts = new Float64Array(rows);
  // What a row says of the other classes depends only on its level, so it is copied from the first row like it.
  const [firstLike, firstAt] = [new Int32Array(rows), new Int32Array(grid.rows)];
  for (let row = 0; row < rows; row++) {
    const level = levels[row];
    if (level >= 0) amounts[row] = Math.min(leftOut(trial, row), grid.cells[level * width + classes[row]]);
    if (amounts[row] === 1) firstAt[level] ||= row + 1;
    firstLike[row] = amounts[row] === 1 ? firstAt[level] - 1 : row;
  }
  const component = new Float32Array(rows * width);
  for (let c = 0; c < width; c++) {
    const own = component.subarray(c * rows, (c + 1) * rows);
    for (let row = 0; row < rows; row++) {
      if (firstLike[row] < row) own[row] = own[firstLike[row]];
      else if (levels[row] >= 0) own[row] = Math.log(without.lift(levels[row], c, 0, amounts[row]));
    }
  }
  for (let row = 0; row < rows; row++) {
    const c = classes[row];
    if (levels[row] >= 0)
      component[c * rows + row] = Math.log(without.lift(levels[row], c, amounts[row], amounts[row]));
  }
  return { shape: { bandwidth }, components: [component], scales: [1] };
}
