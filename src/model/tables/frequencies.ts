/** From a frequency table to evidence. Categorical, binned and joint features share all of it. */
import { range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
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

/** The counts that each row of a table stands on: bins borrow from their neighbours, and "unknown" has its whole axis. */
export function shareCounts(cells: Float64Array, axes: readonly Axis[], bandwidth: number): Float64Array {
  const first = axes.length > 1 ? 1 : 0;
  let [shared, inner] = [cells, cells.length];
  for (const axis of axes) {
    const size = first + sizeOf(axis);
    inner /= size;
    const decay = axis.edges && bandwidth > 0 ? decaysOf(totalsAlong(cells, size, inner).slice(first), bandwidth) : [];
    if (first > 0 || decay.length > 0) shared = shareAlong(shared, size, inner, first, decay);
  }
  return shared;
}

/** The total at each of an axis's places, which are runs of `inner` cells. */
export function totalsAlong(cells: Float64Array, size: number, inner: number): Float64Array {
  const totals = new Float64Array(size);
  for (let at = 0, place = 0; at < cells.length; place = place + 1 === size ? 0 : place + 1)
    for (const end = at + inner; at < end; at++) totals[place] += cells[at];
  return totals;
}

/** exp(−difference in mid-rank / bandwidth), from each bin to the next. */
function decaysOf(sizes: Float64Array, bandwidth: number): number[] {
  const reach = 2 * bandwidth * sum(sizes) || 1;
  return range(sizes.length - 1).map((bin) => Math.exp(-(sizes[bin] + sizes[bin + 1]) / reach));
}

/** The weight of one bin in another is the product of the decays between them, so a pass each way does the whole sum. */
function shareAlong(cells: Float64Array, size: number, inner: number, first: number, decay: number[]): Float64Array {
  const shared = cells.slice();
  for (let start = 0; start < cells.length; start += size * inner) {
    for (let line = start; line < start + inner; line++) {
      const lowest = line + first * inner;
      for (let bin = 0, carried = 0; bin < decay.length; bin++) {
        carried = (carried + cells[lowest + bin * inner]) * decay[bin];
        shared[lowest + (bin + 1) * inner] += carried;
      }
      for (let bin = decay.length - 1, carried = 0; bin >= 0; bin--) {
        carried = (carried + cells[lowest + (bin + 1) * inner]) * decay[bin];
        shared[lowest + bin * inner] += carried;
      }
      for (let place = 1; first > 0 && place < size; place++) shared[line] += cells[line + place * inner];
    }
  }
  return shared;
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
  const counts = shareCounts(observationsIn(grid, units), axes, fitted?.bandwidth ?? 0);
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
