/** Choosing cut points from a sample. */
import { firstNotBelow, range } from "../math/arrays.js";
import { entropy, sum } from "../math/logs.js";
import { type Distribution, quantiles } from "../math/moments.js";
import type { Coded } from "../model/block.js";

const MAX_BINS = 256;

export function distributionOf(column: Float64Array, rowWeights?: Float64Array): Distribution {
  const sorted = column.slice().sort();
  const holders = new Float64Array(sorted.length);
  let distinct = 0;
  // NaN sorts last.
  for (let i = 0; i < sorted.length && !Number.isNaN(sorted[i]); i++) {
    if (distinct === 0 || sorted[i] !== sorted[distinct - 1]) sorted[distinct++] = sorted[i];
    holders[distinct - 1]++;
  }
  const counted = { values: sorted.subarray(0, distinct), weights: holders.subarray(0, distinct) };
  return rowWeights ? reweighted(counted, column, rowWeights) : counted;
}

/** Most rows weigh the same as the first, so only the others are looked up. */
function reweighted({ values, weights: holders }: Distribution, column: Float64Array, rowWeights: Float64Array) {
  const weights = new Float64Array(values.length);
  for (let i = 0; i < column.length; i++) {
    if (rowWeights[i] === rowWeights[0] || Number.isNaN(column[i])) continue;
    const at = firstNotBelow(values, column[i]);
    holders[at]--;
    weights[at] += rowWeights[i];
  }
  for (let at = 0; at < weights.length; at++) weights[at] += holders[at] * rowWeights[0];
  return { values, weights };
}

function midway(low: number, high: number): number {
  const middle = low / 2 + high / 2;
  return middle < high ? middle : low;
}

/** The places after which to cut, for bins of about equal frequency. */
function fineCuts({ values, weights }: Distribution, bins: number): number[] {
  // The margin keeps rounding from moving a cut when every weight is scaled.
  const share = values.length <= bins ? 0 : (sum(weights) / bins) * (1 - 1e-9);
  const cuts: number[] = [];
  for (let i = 0, passed = 0; i < values.length - 1; i++) {
    const crossed = Math.floor((passed + weights[i]) / share) > Math.floor(passed / share);
    passed += weights[i];
    // A value that fills a bin by itself is not lumped with the lighter ones before it.
    if (share === 0 || crossed || weights[i + 1] >= share) cuts.push(i);
  }
  return cuts;
}

/** The default model's edges: bins of about equal frequency, cut midway between distinct values. */
export function fineEdges(distribution: Distribution, bins = MAX_BINS): number[] {
  const { values } = distribution;
  return fineCuts(distribution, bins).map((i) => midway(values[i], values[i + 1]));
}

/**
 * The same, for a sample of more rows. A value that fills a bin is fenced off from a rare neighbour, and from whatever
 * lies beyond the ends, so that an amount which is nearly always 0 still tells apart the few rows where it is not.
 */
export function fencedEdges(distribution: Distribution): number[] {
  const { values, weights } = distribution;
  const [last, full] = [values.length - 1, sum(weights) / MAX_BINS];
  const fills = (i: number): boolean => weights[i] >= full;
  const justBelow = (i: number): number => values[i] - 1e-6 * (Math.abs(values[i]) || values[last] || 1);
  const edgeAfter = (i: number): number => {
    if (fills(i) && !fills(i + 1)) return values[i];
    const middle = midway(values[i], values[i + 1]);
    return fills(i + 1) && !fills(i) && justBelow(i + 1) < values[i + 1] ? Math.max(middle, justBelow(i + 1)) : middle;
  };
  return [
    fills(0) && justBelow(0) < values[0] ? [justBelow(0)] : [],
    fineCuts(distribution, MAX_BINS).map(edgeAfter),
    fills(last) ? [values[last]] : [],
  ]
    .flat()
    .filter(Number.isFinite);
}

function increasing(edges: number[]): number[] {
  return [...new Set(edges)].sort((a, b) => a - b);
}

export function equalWidthEdges({ values }: Distribution, bins: number): number[] {
  if (values.length < 2) return [];
  const [low, high] = [values[0], values[values.length - 1]];
  return increasing(range(bins - 1).map((i) => low + ((high - low) * (i + 1)) / bins));
}

/** R's `cut(x, quantile(x, 0:K / K))`, less the cuts that ties would repeat or leave with nothing above. */
export function quantileEdges(distribution: Distribution, bins: number): number[] {
  const { values } = distribution;
  if (values.length < 2) return [];
  const edges = quantiles(
    distribution,
    range(bins - 1).map((i) => (i + 1) / bins),
  );
  return increasing(edges.filter((edge) => edge < values[values.length - 1]));
}

/** Splits where class entropy falls most, for as long as the gain pays for describing the cut (Fayyad and Irani, 1993). */
export function mdlEdges(column: Float64Array, labels: Coded, rowWeights?: Float64Array): number[] {
  const { values } = distributionOf(column);
  const classes = labels.levels.length;
  const rowsAt = range(values.length).map((): number[] => []);
  column.forEach((x, row) => {
    if (!Number.isNaN(x)) rowsAt[firstNotBelow(values, x)].push(row);
  });
  const move = (counts: Float64Array, value: number, sign: number): void => {
    for (const row of rowsAt[value]) counts[labels.codes[row]] += sign * (rowWeights?.[row] ?? 1);
  };
  const present = (counts: Float64Array): number => counts.filter((count) => count > 1e-9).length;
  const edges: number[] = [];
  const spans = [[0, values.length]];
  for (const [from, to] of spans) {
    const all = new Float64Array(classes);
    for (let value = from; value < to; value++) move(all, value, 1);
    const [left, right, total] = [new Float64Array(classes), all.slice(), sum(all)];
    let best = { cut: -1, bits: Infinity, cost: 0 };
    for (let cut = from + 1; cut < to; cut++) {
      move(left, cut - 1, 1);
      move(right, cut - 1, -1);
      const [below, above] = [entropy(left), entropy(right)];
      const bits = (sum(left) * below + sum(right) * above) / total;
      if (bits < best.bits - 1e-12) best = { cut, bits, cost: present(left) * below + present(right) * above };
    }
    const k = present(all);
    const describing = Math.log2(total - 1) + Math.log2(3 ** Math.min(k, 600) - 2) - k * entropy(all) + best.cost;
    if (!(entropy(all) - best.bits > describing / total)) continue;
    edges.push(midway(values[best.cut - 1], values[best.cut]));
    spans.push([from, best.cut], [best.cut, to]);
  }
  return increasing(edges);
}
