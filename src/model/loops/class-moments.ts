/** The moments of a column's values in each class. */
import { STRETCH } from "../../math/arrays.js";
import { combine, type Moments, NO_MOMENTS } from "../../math/moments.js";
import type { Rows } from "../block.js";

export function addByClass(byClass: Moments[], column: Float64Array, rows: Rows): void {
  const { order, runs } = groupedByClass(rows);
  for (const { c, from, to } of runs)
    byClass[c] = combine(byClass[c], momentsOfRun(column, rows.weights, order, from, to));
}

interface Grouping {
  order: Int32Array;
  /** `order[from…to)` are rows of class c. */
  runs: { c: number; from: number; to: number }[];
}

const groupings = new WeakMap<Rows, Grouping>();

/** Each stretch's rows sorted by class, so that a class's sums stay in registers. All Gaussian columns of a block share it. */
function groupedByClass(rows: Rows): Grouping {
  const { length, classes } = rows;
  if (length === 1) return { order: FIRST_ROW, runs: [{ c: classes[0], from: 0, to: 1 }] };
  const grouping = groupings.get(rows) ?? { order: new Int32Array(length), runs: [] };
  if (groupings.has(rows)) return grouping;
  const next = new Int32Array(rows.classCount);
  for (let start = 0; start < length; start += STRETCH) {
    const end = Math.min(length, start + STRETCH);
    next.fill(0);
    for (let i = start; i < end; i++) next[classes[i]]++;
    for (let c = 0, from = start; c < next.length; c++) {
      const to = from + next[c];
      if (to > from) grouping.runs.push({ c, from, to });
      next[c] = from;
      from = to;
    }
    for (let i = start; i < end; i++) grouping.order[next[classes[i]]++] = i;
  }
  groupings.set(rows, grouping);
  return grouping;
}

const FIRST_ROW = Int32Array.of(0);

/** Sums deviations from a value that the class really has, so that the squares lose no digits to a large mean. */
function momentsOfRun(
  column: Float64Array,
  weights: Float64Array | undefined,
  order: Int32Array,
  from: number,
  to: number,
): Moments {
  while (from < to && Number.isNaN(column[order[from]])) from++;
  if (from === to) return NO_MOMENTS;
  const origin = column[order[from]];
  let weight = 0;
  let gaps = 0;
  let squares = 0;
  for (let i = from | 0; i < to; i++) {
    const gap = column[order[i]] - origin;
    if (Number.isNaN(gap)) continue;
    const own = weights ? weights[order[i]] : 1;
    weight += own;
    gaps += own * gap;
    squares += own * gap * gap;
  }
  return { weight, mean: origin + gaps / weight, squares: Math.max(0, squares - (gaps * gaps) / weight) };
}
