/** From a frequency table to evidence. Categorical, binned and joint features share all of it. */
import { range } from "../../math/arrays.js";
import { expOfGap, sum } from "../../math/logs.js";
import type { Column } from "../block.js";
import { type Context, laplaceRatio, type Ratio } from "../context.js";
import type { TableDescription } from "../description.js";
import { type Axis, namesOf, sizeOf } from "./axes.js";
import type { Grid } from "./grid.js";

/** With one axis the grid has a row for each place. With several, each axis starts with a place for "unknown". */
export interface Tabled {
  readonly grid: Grid;
  readonly axes: readonly Axis[];
  /** The row of the grid that each row of a block falls in, or −1. */
  locate(columns: readonly Column[], length: number): Int32Array;
}

export interface TableFit {
  /** How far, in ranks from 0 to 1, a bin shares its counts. */
  bandwidth: number;
}

/** `table[row * classes + c]`. Row 0 is zeros, for a value that gives no evidence; the last has room to be read by fours. */
export interface TableEvidence {
  axes: readonly Axis[];
  classes: number;
  table: Float64Array;
}

/** (N + 1) / (n + K): the class shares towards which a tuned model pulls thinly populated levels. */
export function smoothedShare(classTotal: number, total: number, classes: number): number {
  return (classTotal + 1) / (total + classes);
}

/** P(class | level) ÷ P(class), after adding to the level one imaginary row, split in the classes' shares. */
export function lift(count: number, levelTotal: number, share: number): number {
  return (count / share + 1) / (levelTotal + 1);
}

/** A grid's counts in observations. */
export function observationsIn({ cells, rows, classes }: Grid, units: readonly number[]): Float64Array {
  const observations = cells.slice(0, rows * classes);
  for (let c = 0; c < classes; c++)
    if (units[c] !== 1) for (let at = c; at < observations.length; at += classes) observations[at] /= units[c];
  return observations;
}

/**
 * Gives, for any bandwidth, the counts that each row of a table stands on: bins borrow from their neighbours, and
 * "unknown" has its whole axis.
 */
export function sharingOf(cells: Float64Array, axes: readonly Axis[]): (bandwidth: number) => Float64Array {
  const first = axes.length > 1 ? 1 : 0;
  const sizes: Float64Array[] = [];
  return (bandwidth) => {
    const shared = cells.slice();
    for (let k = 0, inner = cells.length; k < axes.length; k++) {
      const size = first + sizeOf(axes[k]);
      inner /= size;
      if (first > 0) gatherAlong(shared, size, inner);
      if (!axes[k].edges || bandwidth === 0) continue;
      sizes[k] ??= totalsAlong(cells, size, inner).subarray(first);
      shareAlong(shared, size, inner, decaysOf(sizes[k], bandwidth));
    }
    return shared;
  };
}

/** The total at each of an axis's places, which are runs of `inner` cells. */
export function totalsAlong(cells: Float64Array, size: number, inner: number): Float64Array {
  const totals = new Float64Array(size);
  for (let at = 0, place = 0; at < cells.length; place = place + 1 === size ? 0 : place + 1) {
    let total = 0;
    for (const end = at + inner; at < end; at++) total += cells[at];
    totals[place] += total;
  }
  return totals;
}

/** exp(−difference in mid-rank / bandwidth), from each bin to the next. */
function decaysOf(sizes: Float64Array, bandwidth: number): Float64Array {
  const reach = 2 * bandwidth * sum(sizes) || 1;
  const decays = new Float64Array(sizes.length - 1);
  for (let bin = 0; bin < decays.length; bin++) decays[bin] = expOfGap(-(sizes[bin] + sizes[bin + 1]) / reach);
  return decays;
}

/** Adds all the other places of an axis to its first. */
function gatherAlong(cells: Float64Array, size: number, inner: number): void {
  for (let start = 0; start < cells.length; start += size * inner)
    for (let at = start + inner, to = start; at < start + size * inner; to = start)
      for (; to < start + inner; to++, at++) cells[to] += cells[at];
}

/**
 * The weight of one bin in another is the product of the decays d between them, so a pass each way does the whole sum:
 * F(b) = x(b) + d·F(b − 1), and then S(b) = (1 − d²)·F(b) + d·S(b + 1). The bins are the last places of the axis.
 */
function shareAlong(cells: Float64Array, size: number, inner: number, decays: Float64Array): void {
  for (let end = size * inner; end <= cells.length; end += size * inner) {
    let at = end - decays.length * inner;
    for (let bin = 0; bin < decays.length; bin++)
      for (let stop = at + inner, d = decays[bin]; at < stop; at++) cells[at] += d * cells[at - inner];
    for (let bin = decays.length - 1; bin >= 0; bin--) {
      const d = decays[bin];
      for (const stop = at - inner; at > stop; at--)
        cells[at - inner - 1] = (1 - d * d) * cells[at - inner - 1] + d * cells[at - 1];
    }
  }
}

/** The weighted evidence of the given rows of a grid, which lie along `axes`. */
export function tableEvidence(
  { grid, axes: own }: Tabled,
  rows: readonly number[],
  axes: readonly Axis[],
  context: Context<TableFit>,
): TableEvidence {
  const { classes } = grid;
  const ratio = context.fitted
    ? lifts(grid, own, context)
    : quotients(likelihoods(grid, rows.length, context), context.settings.floor);
  const [weights] = context.weights;
  const table = new Float64Array((1 + rows.length) * classes + 3);
  rows.forEach((row, i) => {
    for (let c = 0; c < classes; c++) table[(1 + i) * classes + c] = weights[c] * Math.log(ratio(row, c));
  });
  return { axes, classes, table };
}

type ByCell<T> = (row: number, c: number) => T;

function likelihoods(grid: Grid, levels: number, { settings, attributes }: Context): ByCell<Ratio> {
  const [totals, k] = [grid.classTotals(), settings.smoothing === "levels" ? levels : attributes];
  return (row, c) => laplaceRatio(grid.cells[row * grid.classes + c], totals[c], settings.laplace, k, levels);
}

function quotients(ratios: ByCell<Ratio>, floor = 0): ByCell<number> {
  return (row, c) => {
    const ratio = ratios(row, c);
    return ratio[0] / ratio[1] || floor;
  };
}

function lifts(grid: Grid, axes: readonly Axis[], { fitted, classTotals, units }: Context<TableFit>): ByCell<number> {
  const { classes } = grid;
  const counts = sharingOf(observationsIn(grid, units), axes)(fitted?.bandwidth ?? 0);
  const totals = totalsAlong(counts, grid.rows, classes);
  const observed = classTotals.map((classTotal, c) => classTotal / units[c]);
  const total = sum(observed);
  const shares = observed.map((classTotal) => smoothedShare(classTotal, total, classes));
  return (row, c) => lift(counts[row * classes + c], totals[row], shares[c]);
}

export function describeTable(grid: Grid, rows: readonly number[], axis: Axis, context: Context): TableDescription {
  const [ratio, classes] = [likelihoods(grid, rows.length, context), range(grid.classes)];
  return {
    form: "table",
    levels: [...namesOf(axis)],
    ...(axis.edges && { edges: axis.edges }),
    counts: rows.map((row) => grid.row(row)),
    totals: grid.classTotals(),
    numerators: rows.map((row) => classes.map((c) => ratio(row, c)[0])),
    denominators: classes.map((c) => ratio(0, c)[1]),
  };
}
