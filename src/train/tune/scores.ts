/** Held-out rows' scores for every class, and the few of them that are in doubt. */
import { expOfGap, sum } from "../../math/logs.js";

/** Rows whose classes are known, and the evidence about them from counts that they were left out of. */
export interface Problem {
  /** How many are fitted to. The arrays have `stride` of them, and the rest are only scored. */
  rows: number;
  stride: number;
  classes: Int32Array;
  rowWeights: Float64Array;
  logPrior: readonly number[];
}

/** One source of evidence: class c of row i is at `c * stride + i`. */
export type Component = Float32Array;

/** A row's rivals are the wrong classes that it might be taken for. Those that are class c are from `starts[c]` on. */
export interface Rivals {
  starts: number[];
  rows: Int32Array;
  probabilities: Float32Array;
}

/**
 * The classes that are no rivals hold, all together, at most this part of the probability that is given to wrong classes.
 * Each has its share of that, so a rare class is not overlooked, nor is any row of a model that is nearly always right.
 */
const NEGLIGIBLE = 0.03;

/** bias + Σ weight × evidence, laid out as a component is. */
export function weighted(
  { stride }: Problem,
  components: readonly Component[],
  weightOf: (j: number, c: number) => number,
  bias: readonly number[],
): Component {
  const scores = new Float32Array(stride * bias.length);
  const own = new Float64Array(stride);
  for (let c = 0; c < bias.length; c++) {
    addWeighted(own.fill(bias[c]), 0, stride, components, c * stride, (j) => weightOf(j, c));
    scores.set(own, c * stride);
  }
  return scores;
}

/** Adds Σ weight × column to the scores from `from` to `to`, whose evidence is `offset` further on in the columns. */
export function addWeighted(
  scores: Float64Array,
  from: number,
  to: number,
  columns: readonly Float32Array[],
  offset: number,
  weightOf: (j: number) => number,
): void {
  const [used, weights]: [Float32Array[], number[]] = [[], []];
  for (let j = 0; j < columns.length; j++) {
    const weight = weightOf(j);
    if (weight > 0) used[weights.push(weight) - 1] = columns[j];
  }
  let j = 0;
  for (; j + 3 < used.length; j += 4) addFour(scores, from, to, offset, used, weights, j);
  for (; j < used.length; j++) addOne(scores, from, to, offset, used[j], weights[j]);
}

/** Four columns at once make a quarter of the stores. */
function addFour(
  scores: Float64Array,
  from: number,
  to: number,
  offset: number,
  columns: readonly Float32Array[],
  weights: readonly number[],
  j: number,
): void {
  // biome-ignore format: a column a column
  const w0 = +weights[j], w1 = +weights[j + 1], w2 = +weights[j + 2], w3 = +weights[j + 3],
    e0 = columns[j], e1 = columns[j + 1], e2 = columns[j + 2], e3 = columns[j + 3];
  for (let i = from | 0, at = (from + offset) | 0; i < to; i++, at = (at + 1) | 0)
    scores[i] += w0 * e0[at] + w1 * e1[at] + (w2 * e2[at] + w3 * e3[at]);
}

function addOne(scores: Float64Array, from: number, to: number, offset: number, column: Float32Array, weight: number) {
  for (let i = from | 0, at = (from + offset) | 0; i < to; i++, at = (at + 1) | 0) scores[i] += weight * column[at];
}

/** Turns scores into probabilities, in place. Returns each row's log Σ exp(log prior + score). */
function normalise(scores: Component, logPrior: readonly number[]): Float64Array {
  const stride = scores.length / logPrior.length;
  const [largest, totals] = [new Float64Array(stride).fill(-Infinity), new Float64Array(stride)];
  for (let c = 0; c < logPrior.length; c++) raise(largest, scores, c * stride, logPrior[c]);
  for (let c = 0; c < logPrior.length; c++) exponentiate(scores, c * stride, logPrior[c], largest, totals);
  for (let c = 0; c < logPrior.length; c++) divide(scores, c * stride, totals);
  for (let i = 0; i < stride; i++) largest[i] += Math.log(totals[i]);
  return largest;
}

function raise(largest: Float64Array, scores: Component, from: number, prior: number): void {
  for (let i = 0; i < largest.length; i++)
    if (prior + scores[from + i] > largest[i]) largest[i] = prior + scores[from + i];
}

function exponentiate(scores: Component, from: number, prior: number, largest: Float64Array, totals: Float64Array) {
  for (let i = 0; i < totals.length; i++)
    totals[i] += scores[from + i] = expOfGap(prior + scores[from + i] - largest[i]);
}

function divide(scores: Component, from: number, totals: Float64Array): void {
  for (let i = 0; i < totals.length; i++) scores[from + i] /= totals[i];
}

/** Turns scores into probabilities, in place. */
export function normalised(scores: Component, logPrior: readonly number[]): Component {
  normalise(scores, logPrior);
  return scores;
}

/** The log loss of some scores, which become probabilities. */
export function lossOf({ rows, stride, classes, rowWeights, logPrior }: Problem, scores: Component): number {
  let loss = 0;
  for (let i = 0; i < rows; i++) loss -= rowWeights[i] * (logPrior[classes[i]] + scores[classes[i] * stride + i]);
  const logTotals = normalise(scores, logPrior);
  for (let i = 0; i < rows; i++) loss += rowWeights[i] * logTotals[i];
  return loss;
}

/** The rivals under some probabilities. Those that are `kept` stay rivals. */
export function rivalsUnder(problem: Problem, probabilities: Component, kept?: Rivals): Rivals {
  const { rows, stride, classes, rowWeights, logPrior } = problem;
  const shares = sharesOf(classes, rowWeights.subarray(0, rows), logPrior.length);
  const [found, theirs] = [new Int32Array(rows * shares.length), new Float32Array(rows * shares.length)];
  const least = NEGLIGIBLE * meanDoubt(classes, rowWeights.subarray(0, rows), probabilities, stride);
  const [starts, old] = [[0], new Uint8Array(rows)];
  for (let c = 0; c < shares.length; c++) {
    if (kept) mark(old.fill(0), kept.rows.subarray(kept.starts[c], kept.starts[c + 1]));
    const own = probabilities.subarray(c * stride);
    starts.push(addRivals(found, theirs, starts[c], own, least * shares[c], old, classes, c));
  }
  return { starts, rows: found.subarray(0, starts[shares.length]), probabilities: theirs };
}

function sharesOf(classes: Int32Array, rowWeights: Float64Array, count: number): Float64Array {
  const shares = new Float64Array(count);
  const total = sum(rowWeights);
  for (let i = 0; i < rowWeights.length; i++) shares[classes[i]] += rowWeights[i] / total;
  return shares;
}

function meanDoubt(classes: Int32Array, rowWeights: Float64Array, probabilities: Component, stride: number): number {
  let doubt = 0;
  for (let i = 0; i < rowWeights.length; i++) doubt += rowWeights[i] * (1 - probabilities[classes[i] * stride + i]);
  return doubt / sum(rowWeights);
}

function mark(marks: Uint8Array, rows: Int32Array): void {
  for (let k = 0; k < rows.length; k++) marks[rows[k]] = 1;
}

/** Writes class c's from `at` on, and returns where they end. Which rows they are cannot be foreseen, so nothing branches. */
function addRivals(
  rows: Int32Array,
  theirs: Float32Array,
  at: number,
  probabilities: Component,
  least: number,
  old: Uint8Array,
  classes: Int32Array,
  c: number,
): number {
  for (let i = 0; i < old.length; i++) {
    rows[at] = i;
    theirs[at] = probabilities[i];
    at += old[i] | (+(probabilities[i] > least) & +(classes[i] !== c));
  }
  return at;
}
