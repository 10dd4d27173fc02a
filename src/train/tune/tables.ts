/** Leave-one-out evidence for frequency tables. It costs no retraining: subtract the observation. */
import { sum } from "../../math/logs.js";
import {
  lift,
  observationsIn,
  shareCounts,
  smoothedShare,
  type Tabled,
  totalsAlong,
} from "../../model/tables/frequencies.js";
import type { HeldOut, Trial } from "./trial.js";
import type { Component } from "./weights.js";

const BANDWIDTHS = [0, 0.002, 0.004, 0.008, 0.016, 0.032, 0.064, 0.128, 0.256];
const JOINT_BANDWIDTHS = [0, 0.03, 0.06, 0.12];
/** The widest bandwidth is taken whose loss is within this many nats of the least. */
const AS_GOOD = 2;
/** Where more than this share of the bins hold one observation, a bin shares its counts over about so many. */
const LONELY = { share: 0.2, reach: 8 };

/** The counts as they would be without one observation. */
class Without {
  readonly bandwidth: number;
  readonly classes: number;
  private readonly shared: Float64Array;
  private readonly levelTotals: Float64Array;
  private readonly classTotals: ArrayLike<number>;
  private readonly total: number;

  constructor(cells: Float64Array, { grid, axes }: Tabled, bandwidth: number, classTotals: ArrayLike<number>) {
    this.bandwidth = bandwidth;
    this.classes = grid.classes;
    this.shared = shareCounts(cells, axes, bandwidth);
    this.levelTotals = totalsAlong(this.shared, grid.rows, grid.classes);
    this.classTotals = classTotals;
    this.total = sum(classTotals);
  }

  /** The lift of class c at a level, without `amount` there, of which `taken` is of that class. */
  lift(level: number, c: number, taken: number, amount: number): number {
    const share = smoothedShare(this.classTotals[c] - taken, this.total - amount, this.classes);
    return lift(this.shared[level * this.classes + c] - taken, this.levelTotals[level] - amount, share);
  }
}

/** For each member of a trial: its row of the table or −1, and the observations that leave the table with it. */
interface Placed {
  levels: Int32Array;
  amounts: Float64Array;
}

/** `located` has the table's row for each row of the basis. */
export function heldOutFromTable(trial: Trial, table: Tabled, located: Int32Array): HeldOut {
  const { basis, members, aside, rows, classes } = trial;
  const { units } = basis;
  const width = table.grid.classes;
  const cells = observationsIn(table.grid, units);
  for (let row = 0; row < aside.length; row++) {
    if (aside[row] === 0 || located[row] < 0) continue;
    const at = located[row] * width + basis.classes[row];
    cells[at] = Math.max(0, cells[at] - (aside[row] * basis.amounts[row]) / units[basis.classes[row]]);
  }
  const placed = { levels: new Int32Array(members.length), amounts: new Float64Array(members.length) };
  for (let i = 0; i < members.length; i++) {
    placed.levels[i] = located[members[i]];
    if (i < rows && placed.levels[i] >= 0)
      placed.amounts[i] = Math.min(
        basis.amounts[members[i]] / units[classes[i]],
        cells[placed.levels[i] * width + classes[i]],
      );
  }
  // A joint table holds every row that it was shown, which while it is only a candidate is the sample.
  const classTotals = table.axes.length > 1 ? totalsAlong(cells, width, 1) : trial.totals;
  const choices = bandwidthsFor(table, cells, placed).map(
    (bandwidth) => new Without(cells, table, bandwidth, classTotals),
  );
  const losses = choices.length > 1 ? ownLosses(trial, placed, choices, cells.length) : [0];
  const without = choices[losses.findLastIndex((loss) => loss <= Math.min(...losses) + AS_GOOD)];
  return {
    fitted: { bandwidth: without.bandwidth },
    components: [componentOf(classes, placed, without, table.grid.rows)],
    scales: [1],
  };
}

/** A bin of one row is empty without it, so tuning would see no evidence there, while new rows would get plenty. */
function bandwidthsFor({ axes, grid }: Tabled, cells: Float64Array, { levels, amounts }: Placed): number[] {
  if (!axes.some(({ edges = [] }) => edges.length > 1)) return [0];
  if (axes.length > 1) return JOINT_BANDWIDTHS;
  const totals = totalsAlong(cells, grid.rows, grid.classes);
  let lonely = 0;
  for (let i = 0; i < levels.length; i++) if (amounts[i] > 0 && amounts[i] >= totals[levels[i]] - 1e-9) lonely++;
  const filled = totals.filter((total) => total > 1e-9).length;
  const least = lonely > LONELY.share * filled ? LONELY.reach / sum(totals) : 0;
  return BANDWIDTHS.filter((bandwidth, i) => bandwidth >= least || i === BANDWIDTHS.length - 1);
}

/** The table's own leave-one-out log loss under each choice, up to a constant. Rows that are alike are taken together. */
function ownLosses(
  { rows, classes, rowWeights }: Trial,
  { levels, amounts }: Placed,
  choices: Without[],
  size: number,
): number[] {
  const [alike, others] = [new Float64Array(size), [] as number[]];
  const width = choices[0].classes;
  for (let i = 0; i < rows; i++) {
    if (amounts[i] === 1) alike[levels[i] * width + classes[i]] += rowWeights[i];
    else if (levels[i] >= 0) others.push(i);
  }
  return choices.map((without) => {
    let loss = 0;
    for (let at = 0; at < size; at++)
      if (alike[at] > 0) loss -= alike[at] * Math.log(without.lift((at / width) | 0, at % width, 1, 1));
    for (const i of others)
      loss -= rowWeights[i] * Math.log(without.lift(levels[i], classes[i], amounts[i], amounts[i]));
    return loss;
  });
}

function componentOf(classes: Int32Array, { levels, amounts }: Placed, without: Without, size: number): Component {
  const rows = levels.length;
  const component = new Float32Array(rows * without.classes);
  // Most rows take out one observation or none. What those say depends only on the level, and on whether the class is theirs.
  const known = new Float32Array(4 * size);
  for (let c = 0; c < without.classes; c++) {
    known.fill(NaN);
    for (let row = 0, at = c * rows; row < rows; row++, at++) {
      const level = levels[row];
      if (level < 0) continue;
      const amount = amounts[row];
      const own = +(classes[row] === c);
      const like = amount === 1 || amount === 0 ? 4 * level + 2 * (amount | 0) + own : -1;
      if (like >= 0 && !Number.isNaN(known[like])) component[at] = known[like];
      else {
        component[at] = Math.log(without.lift(level, c, own * amount, amount));
        if (like >= 0) known[like] = component[at];
      }
    }
  }
  return component;
}
