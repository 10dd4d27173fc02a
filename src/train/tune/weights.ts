/** Fits the weights that turn held-out evidence into honest probabilities, by penalised log loss. */
import { range } from "../../math/arrays.js";
import { expOfGap, sum } from "../../math/logs.js";
import { minimise, type Objective } from "../../math/minimise.js";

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

/** How the weights are tied together and where they are pulled. */
export interface Layout {
  /** The parameter that weights class c of component j. */
  parameterOf(j: number, c: number): number;
  /** Each parameter is penalised by `penalty` × its squared distance from its centre. */
  centres: readonly number[];
  penalty: number;
  biasPenalty?: number;
  /** Where to start, if a like problem has been solved. */
  start?: Partial<Pick<Fit, "weights" | "bias">>;
}

export interface Fit {
  weights: number[];
  bias: number[];
  loss: number;
}

const BIAS_PENALTY = 0.5;
/** Rows are taken in stretches, so that each component's evidence is still in cache when the gradient needs it. */
const STRETCH = 256;

export function fitWeights(problem: Problem, components: readonly Component[], layout: Layout): Fit {
  const classes = problem.logPrior.length;
  const count = layout.centres.length;
  const parameters = Int32Array.from(range(components.length * classes), (at) =>
    layout.parameterOf(Math.floor(at / classes), at % classes),
  );
  const centres = Float64Array.from([...layout.centres, ...range(classes).fill(0)]);
  const penalties = centres.map((_, at) => (at < count ? layout.penalty : (layout.biasPenalty ?? BIAS_PENALTY)));
  const likelihood = new Likelihood(problem, components, parameters, count);
  let loss = 0;
  const objective: Objective = (x, gradient) => {
    loss = likelihood.loss(x, gradient.fill(0));
    for (let at = 0; at < x.length; at++) {
      loss += penalties[at] * (x[at] - centres[at]) ** 2;
      gradient[at] += 2 * penalties[at] * (x[at] - centres[at]);
    }
    return loss;
  };
  const start = centres.map(
    (centre, at) => (at < count ? layout.start?.weights?.[at] : layout.start?.bias?.[at - count]) ?? centre,
  );
  const curvature = likelihood.curvature(start).map((bend, at) => bend + 2 * penalties[at]);
  const lower = centres.map((_, at) => (at < count ? 0 : -Infinity));
  const x = minimise(objective, {
    start,
    lower,
    curvature,
    tolerance: 0.01 + 2e-5 * sum(problem.rowWeights.subarray(0, problem.rows)),
  });
  const [weights, bias] = [Array.from(x.subarray(0, count)), Array.from(x.subarray(count))];
  return { weights, bias, loss };
}

/** bias + Σ weight × evidence, laid out as a component is. */
export function weighted(
  { stride }: Problem,
  components: readonly Component[],
  weightOf: (j: number, c: number) => number,
  bias: readonly number[],
): Component {
  const scores = new Float32Array(stride * bias.length);
  for (const [c, own] of bias.entries()) {
    const [from, to] = [c * stride, (c + 1) * stride];
    scores.fill(own, from, to);
    for (const [j, evidence] of components.entries()) {
      const weight = weightOf(j, c);
      if (weight > 0) addTimes(scores, evidence, weight, from, to);
    }
  }
  return scores;
}

function addTimes(scores: Component, evidence: Component, weight: number, from: number, to: number): void {
  for (let at = from; at < to; at++) scores[at] += weight * evidence[at];
}

/** Turns such scores into probabilities, in place. */
export function normalised(scores: Component, logPrior: readonly number[]): Component {
  const stride = scores.length / logPrior.length;
  for (let i = 0; i < stride; i++) {
    let [largest, total] = [-Infinity, 0];
    for (let c = 0; c < logPrior.length; c++) largest = Math.max(largest, logPrior[c] + scores[c * stride + i]);
    for (let c = 0, at = i; c < logPrior.length; c++, at += stride)
      total += scores[at] = expOfGap(logPrior[c] + scores[at] - largest);
    for (let at = i; at < scores.length; at += stride) scores[at] /= total;
  }
  return scores;
}

/** The log loss of score = log prior + bias + Σ weight × evidence. The biases follow the weights in x. */
export class Likelihood {
  private readonly problem: Problem;
  private readonly components: readonly Component[];
  private readonly parameters: Int32Array;
  private readonly firstBias: number;
  private readonly scores: Float64Array;

  constructor(problem: Problem, components: readonly Component[], parameters: Int32Array, firstBias: number) {
    this.problem = problem;
    this.components = components;
    this.parameters = parameters;
    this.firstBias = firstBias;
    this.scores = new Float64Array(STRETCH * problem.logPrior.length);
  }

  loss(x: Float64Array, gradient: Float64Array): number {
    const { problem, components, parameters, scores } = this;
    const { rows, stride, classes, rowWeights } = problem;
    const width = problem.logPrior.length;
    let loss = 0;
    for (let from = 0; from < rows; from += STRETCH) {
      const length = Math.min(STRETCH, rows - from);
      loss += this.posteriors(x, from, length);
      // The derivative by a score is the row's weight times (probability − 1 if it is the true class).
      for (let i = 0; i < length; i++) scores[classes[from + i] * STRETCH + i] -= 1;
      for (let c = 0; c < width; c++) {
        let total = 0;
        for (let i = 0; i < length; i++) total += scores[c * STRETCH + i] *= rowWeights[from + i];
        gradient[this.firstBias + c] += total;
        for (let j = 0; j < components.length; j++) {
          gradient[parameters[j * width + c]] += dot(components[j], c * stride + from, scores, c * STRETCH, length);
        }
      }
    }
    return loss;
  }

  /** About the diagonal of the Hessian: Σ p(1 − p)e². */
  curvature(x: Float64Array): Float64Array {
    const { problem, components, parameters, scores } = this;
    const { rows, stride, rowWeights } = problem;
    const width = problem.logPrior.length;
    const curvature = new Float64Array(x.length);
    for (let from = 0; from < rows; from += STRETCH) {
      const length = Math.min(STRETCH, rows - from);
      this.posteriors(x, from, length);
      for (let c = 0; c < width; c++) {
        for (let i = 0, at = c * STRETCH; i < length; i++, at++) {
          scores[at] *= (1 - scores[at]) * rowWeights[from + i];
          curvature[this.firstBias + c] += scores[at];
        }
        for (let j = 0; j < components.length; j++) {
          curvature[parameters[j * width + c]] += dotOfSquares(
            components[j],
            c * stride + from,
            scores,
            c * STRETCH,
            length,
          );
        }
      }
    }
    return curvature;
  }

  /** Adds components j to j + 3 to a class's scores. Four at once make a quarter of the stores. */
  private addFour(x: Float64Array, j: number, c: number, from: number, length: number): void {
    const { components, parameters, scores, problem } = this;
    const width = problem.logPrior.length;
    const weightOf = (k: number): number => (k < components.length ? x[parameters[k * width + c]] : 0);
    // biome-ignore format: a component a column
    const w0 = weightOf(j), w1 = weightOf(j + 1), w2 = weightOf(j + 2), w3 = weightOf(j + 3),
      e0 = components[j], e1 = components[j + 1] ?? e0, e2 = components[j + 2] ?? e0, e3 = components[j + 3] ?? e0;
    for (let at = c * problem.stride + from, to = c * STRETCH, end = to + length; to < end; at = (at + 1) | 0, to++) {
      scores[to] += w0 * e0[at] + w1 * e1[at] + (w2 * e2[at] + w3 * e3[at]);
    }
  }

  /** Leaves a stretch's probabilities in `scores`, and returns its loss. */
  private posteriors(x: Float64Array, from: number, length: number): number {
    const { problem, components, scores } = this;
    const { classes, rowWeights, logPrior } = problem;
    const width = logPrior.length;
    for (let c = 0; c < width; c++) {
      scores.fill(logPrior[c] + x[this.firstBias + c], c * STRETCH, c * STRETCH + length);
      for (let j = 0; j < components.length; j += 4) this.addFour(x, j, c, from, length);
    }
    let loss = 0;
    const end = width * STRETCH;
    for (let i = 0; i < length; i++) {
      let largest = -Infinity;
      for (let at = i; at < end; at += STRETCH) largest = Math.max(largest, scores[at]);
      const own = scores[classes[from + i] * STRETCH + i] - largest;
      let total = 0;
      for (let at = i; at < end; at += STRETCH) {
        const gap = scores[at] - largest;
        total += scores[at] = expOfGap(Math.max(gap, -30));
      }
      for (let at = i, share = 1 / total; at < end; at += STRETCH) scores[at] *= share;
      loss += rowWeights[from + i] * (Math.log(total) - own);
    }
    return loss;
  }
}

/** Two sums are under way at once, since each addition has to wait for the last. `to` is a multiple of four. */
function dot(a: Float32Array, from: number, b: Float64Array, to: number, length: number): number {
  // biome-ignore format: a sum a column
  let t0 = 0, t1 = 0;
  const end = (to + length) | 0;
  for (; to + 3 < end; from = (from + 4) | 0, to = (to + 4) | 0) {
    t0 += a[from] * b[to] + a[(from + 1) | 0] * b[to | 1];
    t1 += a[(from + 2) | 0] * b[to | 2] + a[(from + 3) | 0] * b[to | 3];
  }
  for (; to < end; from++, to++) t0 += a[from] * b[to];
  return t0 + t1;
}

function dotOfSquares(a: Float32Array, from: number, b: Float64Array, to: number, length: number): number {
  let total = 0;
  for (const end = to + length; to < end; from = (from + 1) | 0, to++) total += a[from] * a[from] * b[to];
  return total;
}
