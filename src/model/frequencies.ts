/** From a frequency table to evidence. Categorical and binned features share all of it. */
import { range } from "../math/arrays.js";
import { sum } from "../math/logs.js";
import type { Codes } from "./block.js";
import { type Context, type Description, informAll, type ScoreBuffer } from "./feature.js";
import type { Grid } from "./grid.js";

/** P(level | class) = (n + α) / (N + α·k), where N leaves out rows that lack this attribute. These are the N + α·k. */
function denominators(totals: readonly number[], levels: number, { settings, attributes }: Context): number[] {
  return totals.map((total) => total + settings.laplace * (settings.smoothing === "levels" ? levels : attributes));
}

/** (N + 1) / (n + K): the class shares towards which a tuned model pulls thinly populated levels. */
export function smoothedShare(classTotal: number, total: number, classes: number): number {
  return (classTotal + 1) / (total + classes);
}

/** P(class | level) ÷ P(class), after adding to the level one imaginary row, split in the classes' shares. */
export function lift(count: number, levelTotal: number, share: number): number {
  return (count / share + 1) / (levelTotal + 1);
}

/**
 * Lets each bin borrow the counts of the others, weighted by exp(−|difference in mid-rank| / bandwidth).
 * That weight factorises, so a pass in each direction does the whole sum.
 */
export function shareCounts(grid: Grid, bandwidth: number): Float64Array {
  const { rows, classes, cells } = grid;
  const shared = cells.slice(0, rows * classes);
  if (bandwidth === 0) return shared;
  const sizes = range(rows).map((row) => grid.rowTotal(row));
  const reach = 2 * bandwidth * sum(sizes) || 1;
  const decay = range(rows - 1).map((row) => Math.exp(-(sizes[row] + sizes[row + 1]) / reach));
  for (let c = 0; c < classes; c++) {
    for (let row = 1, carried = 0; row < rows; row++) {
      carried = (carried + cells[(row - 1) * classes + c]) * decay[row - 1];
      shared[row * classes + c] += carried;
    }
    for (let row = rows - 2, carried = 0; row >= 0; row--) {
      carried = (carried + cells[(row + 1) * classes + c]) * decay[row];
      shared[row * classes + c] += carried;
    }
  }
  return shared;
}

/** The weighted evidence of the given rows of a table, then zeros: a row for values that give none, and room to read four at a time. */
export function evidenceTable(grid: Grid, rows: readonly number[], context: Context): Float64Array {
  const { classes } = grid;
  const ratio = context.shape ? tunedRatio(grid, context) : likelihood(grid, rows.length, context);
  const [weights] = context.weights;
  const table = new Float64Array(rows.length * classes + classes + 3);
  rows.forEach((row, i) => {
    for (let c = 0; c < classes; c++) table[i * classes + c] = weights[c] * Math.log(ratio(row, c));
  });
  return table;
}

type Ratio = (row: number, c: number) => number;

function likelihood(grid: Grid, levels: number, context: Context): Ratio {
  const below = denominators(grid.classTotals(), levels, context);
  const { laplace } = context.settings;
  // With α = 0, a class with no values here would give 0/0. Every α above zero gives it 1/k.
  return (row, c) => (below[c] > 0 ? (grid.cells[row * grid.classes + c] + laplace) / below[c] : 1 / levels);
}

function tunedRatio(grid: Grid, { shape, classTotals }: Context): Ratio {
  const { classes } = grid;
  const counts = shareCounts(grid, shape?.bandwidth ?? 0);
  const totals = range(grid.rows).map((row) => sum(counts.subarray(row * classes, (row + 1) * classes)));
  const total = sum(classTotals);
  const shares = classTotals.map((classTotal) => smoothedShare(classTotal, total, classes));
  return (row, c) => lift(counts[row * classes + c], totals[row], shares[c]);
}

/** Adds to each row the evidence that starts at `table[slotOf[code + 1]]`. Slot 0 of `slotOf` is the row of zeros. */
export function addFromTable(
  table: Float64Array,
  codes: Codes,
  from: number,
  slotOf: Int32Array,
  buffer: ScoreBuffer,
): void {
  const { length, stride, scores, informed } = buffer;
  let last = 0;
  for (let c = 0; c < stride; c += 4)
    last = addFourClasses(table, codes, from, from + length, slotOf, scores, c, stride);
  if (last !== slotOf[0]) informAll(buffer);
  else for (let i = 0; i < length; i++) if (slotOf[codes[from + i] + 1] !== last) informed[i] = 1;
}

/**
 * Returns the highest slot that it read, which is the row of zeros if any row had no evidence.
 * Loads come before stores and sums are marked as whole numbers, which lets the processor overlap the four classes.
 */
function addFourClasses(
  table: Float64Array,
  codes: Codes,
  from: number,
  end: number,
  slotOf: Int32Array,
  scores: Float64Array,
  c: number,
  stride: number,
): number {
  let highest = 0;
  for (let i = from | 0, to = c | 0; i < end; i++, to = (to + stride) | 0) {
    const slot = slotOf[(codes[i] + 1) | 0];
    if (slot > highest) highest = slot;
    const at = (slot + c) | 0;
    const first = scores[to] + table[at];
    const second = scores[(to + 1) | 0] + table[(at + 1) | 0];
    const third = scores[(to + 2) | 0] + table[(at + 2) | 0];
    const fourth = scores[(to + 3) | 0] + table[(at + 3) | 0];
    scores[to] = first;
    scores[(to + 1) | 0] = second;
    scores[(to + 2) | 0] = third;
    scores[(to + 3) | 0] = fourth;
  }
  return highest;
}

export function describeTable(grid: Grid, rows: readonly number[], levels: string[], context: Context): Description {
  const totals = grid.classTotals();
  const counts = rows.map((row) => grid.row(row));
  return { form: "table", levels, counts, totals, denominators: denominators(totals, rows.length, context) };
}
