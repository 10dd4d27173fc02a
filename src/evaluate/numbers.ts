/** Exploring a numeric column. The sample settles where to cut it, and then every row is counted between those cuts. */
import { firstNotBelow, range } from "../math/arrays.js";
import { sum } from "../math/logs.js";
import { type Distribution, quantiles } from "../math/moments.js";
import { valueAt } from "../math/ranks.js";
import { type Labelled, pick } from "../model/block.js";
import { distributionOf, quantileEdges } from "../train/edges.js";
import { type Cutting, cuttingOf, justBelow } from "./intervals.js";
import type { Group } from "./risk.js";

/** Equal-width bins from `from` to `to`, and each class's rows that lie outside them. */
export interface Histogram {
  from: number;
  to: number;
  counts: number[][];
  outside: number[];
}

const HISTOGRAM_BINS = 30;
const QUARTILES = [0, 0.25, 0.5, 0.75, 1];

/** Rows of counts, added up class by class. */
export function addedUp(rows: readonly (readonly number[])[], classes: number): number[] {
  return range(classes).map((c) => sum(rows.map((row) => row[c])));
}

export class NumericColumn {
  readonly twentieths: number[];
  /** All the cuts of the twentieths, the intervals and the histogram, so that one count serves the three. */
  readonly edges: number[];
  private readonly cutting: Cutting;
  private readonly bars: { from: number; to: number; edges: number[] } | undefined;

  constructor(column: Float64Array, weights: Float64Array | undefined, dated: boolean, stated?: readonly number[]) {
    const all = distributionOf(column, weights);
    this.twentieths = quantileEdges(all, 20);
    this.cutting = cuttingOf(all, column.filter((x) => !Number.isNaN(x)).length, dated, stated);
    this.bars = all.values.length < 2 ? undefined : barsOf(all);
    const edges = [...this.twentieths, ...this.cutting.edges, ...(this.bars?.edges ?? [])];
    this.edges = [...new Set(edges.filter(Number.isFinite))].sort((a, b) => a - b);
  }

  /** Counts between `edges`, as counts between some of them. */
  between(some: readonly number[], counts: readonly number[][]): number[][] {
    const ends = [0, ...some.map((edge) => firstNotBelow(this.edges, edge) + 1), counts.length];
    return ends.slice(1).map((end, i) => addedUp(counts.slice(ends[i], end), counts[0].length));
  }

  groups(counts: readonly number[][]): Group[] {
    const { edges, intervals } = this.cutting;
    const own = this.between(edges, counts);
    const rest = addedUp(
      own.filter((_, i) => !intervals[i]),
      counts[0].length,
    );
    const groups = intervals.flatMap((interval, i): Group[] => (interval ? [{ interval, counts: own[i] }] : []));
    return [...groups, { rest: "others", counts: rest }];
  }

  histogram(counts: readonly number[][]): Histogram | undefined {
    if (!this.bars) return undefined;
    const { from, to, edges } = this.bars;
    const own = this.between(edges, counts);
    return { from, to, counts: own.slice(1, -1), outside: addedUp([own[0], own[own.length - 1]], own[0].length) };
  }
}

function barsOf(all: Distribution): { from: number; to: number; edges: number[] } {
  let [from, to] = [0.005, 0.995].map((share) => valueAt(all, share));
  if (from === to) [from, to] = quantiles(all, [0, 1]);
  // Whole numbers get whole bins, or the bars would alternate between full and empty.
  const whole = all.values.every(Number.isSafeInteger);
  if (whole) [from, to] = [from - 0.5, to + 0.5];
  const width = whole ? Math.ceil((to - from) / HISTOGRAM_BINS) : to / HISTOGRAM_BINS - from / HISTOGRAM_BINS;
  const bins = whole ? Math.ceil((to - from) / width - 1e-9) || 1 : HISTOGRAM_BINS;
  const last = whole ? from + bins * width : to;
  return { from, to: last, edges: [justBelow(from), ...range(bins - 1).map((i) => from + (i + 1) * width), last] };
}

/** Each class's least value, quartiles and greatest value. Whole numbers may be codes, so nothing is put between two. */
export function quartilesOf({ labels, weights }: Labelled, column: Float64Array): (number[] | null)[] {
  const members = labels.levels.map((): number[] => []);
  for (const [row, x] of column.entries()) if (!Number.isNaN(x)) members[labels.codes[row]].push(row);
  const whole = column.every((x) => !(Math.abs(x % 1) > 0));
  return members.map((rows) => {
    if (rows.length === 0) return null;
    const own = distributionOf(pick(column, rows), weights && pick(weights, rows));
    return whole ? QUARTILES.map((share) => valueAt(own, share)) : quantiles(own, QUARTILES);
  });
}
