/** Leave-one-out evidence for frequency tables. It costs no retraining: subtract the observation. */
import { gather } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import {
  lift,
  observationsIn,
  sharingOf,
  smoothedShare,
  type Tabled,
  totalsAlong,
} from "../../model/tables/frequencies.js";
import type { Component } from "./scores.js";
import type { HeldOut, Trial } from "./trial.js";

const BANDWIDTHS = [0.256, 0.128, 0.064, 0.032, 0.016, 0.008, 0.004, 0.002, 0];
const JOINT_BANDWIDTHS = [0.12, 0.06, 0.03, 0];
/** The widest bandwidth is taken whose loss is within this many nats of the least. */
const AS_GOOD = 2;
/** Where more than this share of the bins hold one observation, a bin shares its counts over about so many. */
const LONELY = { share: 0.2, reach: 8 };

/** The counts as they would be without one observation. */
class Without {
  readonly bandwidth: number;
  private readonly classes: number;
  private readonly shared: Float64Array;
  private readonly levelTotals: Float64Array;
  private readonly classTotals: Float64Array;
  private readonly total: number;

  constructor(shared: Float64Array, bandwidth: number, classTotals: Float64Array) {
    this.bandwidth = bandwidth;
    this.classes = classTotals.length;
    this.shared = shared;
    this.levelTotals = totalsAlong(shared, shared.length / this.classes, this.classes);
    this.classTotals = classTotals;
    this.total = sum(classTotals);
  }

  /** The log lift of class c at a level, without `amount` there, of which `taken` is of that class. */
  evidence(level: number, c: number, taken: number, amount: number): number {
    const share = smoothedShare(this.classTotals[c] - taken, this.total - amount, this.classes);
    return Math.log(lift(this.shared[level * this.classes + c] - taken, this.levelTotals[level] - amount, share));
  }
}

/**
 * Members that are at one level, and take as much out of it, get the same evidence: they are of one sort. Most take
 * out one observation, or none. Sort 0 is for those that have no level, and the last two arrays run over the sorts.
 */
class Sorts {
  count = 1;
  readonly of: Int32Array;
  readonly levels = [-1];
  readonly amounts = [NaN];

  constructor({ members, classes, takes, logPrior }: Trial, located: Int32Array, cells: Float64Array) {
    const usual = new Int32Array((2 * cells.length) / logPrior.length);
    this.of = new Int32Array(members.length);
    for (let i = 0; i < members.length; i++) {
      const level = located[members[i]];
      if (level < 0) continue;
      const held = cells[level * logPrior.length + classes[i]];
      const amount = Math.min(takes[i], held);
      if (amount !== 1 && amount !== 0) this.of[i] = this.add(level, amount);
      else this.of[i] = usual[2 * level + (amount | 0)] ||= this.add(level, amount);
    }
  }

  private add(level: number, amount: number): number {
    this.levels.push(level);
    this.amounts.push(amount);
    return this.count++;
  }
}

/** `located` has the table's row for each row of the basis. */
export function heldOutFromTable(trial: Trial, table: Tabled, located: Int32Array): HeldOut {
  const cells = observationsIn(table.grid, trial.basis.units);
  if (trial.rows < trial.stride) setAside(cells, trial, located);
  const sorts = new Sorts(trial, located, cells);
  // A joint table holds every row that it was shown, which while it is only a candidate is the sample.
  const classTotals =
    table.axes.length > 1 ? totalsAlong(cells, table.grid.classes, 1) : Float64Array.from(trial.totals);
  const sharing = sharingOf(cells, table.axes);
  const without = widestOfTheBest(
    bandwidthsFor(table, cells, sorts),
    (bandwidth) => new Without(sharing(bandwidth), bandwidth, classTotals),
    () => ownLoss(trial, sorts),
    table.axes.length > 1,
  );
  return { fitted: { bandwidth: without.bandwidth }, components: [componentOf(trial, sorts, without)], scales: [1] };
}

function setAside(cells: Float64Array, { basis, aside }: Trial, located: Int32Array): void {
  const { classes, amounts, units } = basis;
  for (let row = 0; row < aside.length; row++) {
    if (aside[row] === 0 || located[row] < 0) continue;
    const at = located[row] * units.length + classes[row];
    cells[at] = Math.max(0, cells[at] - (aside[row] * amounts[row]) / units[classes[row]]);
  }
}

/** A bin of one row is empty without it, so tuning would see no evidence there, while new rows would get plenty. */
function bandwidthsFor({ axes, grid }: Tabled, cells: Float64Array, { count, levels, amounts }: Sorts): number[] {
  if (!axes.some(({ edges = [] }) => edges.length > 1)) return [0];
  if (axes.length > 1) return JOINT_BANDWIDTHS;
  const totals = totalsAlong(cells, grid.rows, grid.classes);
  let lonely = 0;
  for (let k = 1; k < count; k++) if (amounts[k] > 0 && amounts[k] >= totals[levels[k]] - 1e-9) lonely++;
  const filled = totals.filter((total) => total > 1e-9).length;
  const least = lonely > LONELY.share * filled ? LONELY.reach / sum(totals) : 0;
  return BANDWIDTHS.filter((bandwidth, i) => bandwidth >= least || i === 0);
}

/**
 * A joint table was chosen for what its coarse cells show, so with `coarse` the search ends once the loss is clearly
 * rising. A column's own pattern may show only at the finest, as that of the weekdays does in a date.
 */
function widestOfTheBest(
  bandwidths: readonly number[],
  withoutAt: (bandwidth: number) => Without,
  newLoss: () => (without: Without) => number,
  coarse: boolean,
): Without {
  if (bandwidths.length === 1) return withoutAt(bandwidths[0]);
  const [lossOf, tried, losses] = [newLoss(), [] as Without[], [] as number[]];
  for (const bandwidth of bandwidths) {
    tried.push(withoutAt(bandwidth));
    losses.push(lossOf(tried[losses.length]));
    if (coarse && losses[losses.length - 1] > Math.min(...losses) + AS_GOOD) break;
  }
  return tried[losses.findIndex((loss) => loss <= Math.min(...losses) + AS_GOOD)];
}

/** The table's own leave-one-out log loss, up to a constant. Rows of one sort and class are taken together. */
function ownLoss({ rows, classes, rowWeights }: Trial, sorts: Sorts): (without: Without) => number {
  const { of, levels, amounts } = sorts;
  const [firsts, weights, groupOf] = [new Int32Array(rows), new Float64Array(rows), new Int32Array(sorts.count)];
  let groups = 0;
  // Members come class by class, so only a sort's last group can be joined.
  for (let i = 0; i < rows; i++) {
    if (of[i] === 0) continue;
    if (groupOf[of[i]] === 0 || classes[firsts[groupOf[of[i]] - 1]] !== classes[i]) {
      firsts[groups] = i;
      groupOf[of[i]] = ++groups;
    }
    weights[groupOf[of[i]] - 1] += rowWeights[i];
  }
  return (without) => {
    let loss = 0;
    for (let k = 0; k < groups; k++) {
      const sort = of[firsts[k]];
      loss -= weights[k] * without.evidence(levels[sort], classes[firsts[k]], amounts[sort], amounts[sort]);
    }
    return loss;
  };
}

function componentOf({ stride, classes, logPrior }: Trial, sorts: Sorts, without: Without): Component {
  const component = new Float32Array(stride * logPrior.length);
  const values = new Float32Array(sorts.count);
  for (let c = 0; c < logPrior.length; c++) {
    writeOthers(values, c, sorts, without);
    gather(component.subarray(c * stride, (c + 1) * stride), values, sorts.of);
  }
  writeOwn(component, classes, sorts, without);
  return component;
}

/** What each sort says of class c, for a member of another class. */
function writeOthers(values: Float32Array, c: number, { count, levels, amounts }: Sorts, without: Without): void {
  for (let k = 1; k < count; k++) values[k] = without.evidence(levels[k], c, 0, amounts[k]);
}

/** What each member's sort says of its own class. It is worked out again only when a sort's class changes. */
function writeOwn(component: Component, classes: Int32Array, sorts: Sorts, without: Without): void {
  const { count, of, levels, amounts } = sorts;
  const [lastClass, values] = [new Int32Array(count).fill(-1), new Float32Array(count)];
  for (let i = 0; i < of.length; i++) {
    const k = of[i];
    const c = classes[i];
    if (k > 0 && lastClass[k] !== c) values[k] = without.evidence(levels[k], c, amounts[k], amounts[k]);
    lastClass[k] = c;
    component[c * of.length + i] = values[k];
  }
}
