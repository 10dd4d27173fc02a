/** Fits the weights that turn held-out evidence into honest probabilities, by penalised log loss. */
import { range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import { minimise, type Objective } from "../../math/minimise.js";
import { Likelihood } from "./likelihood.js";
import { type Component, lossOf, type Problem, type Rivals, rivalsUnder, weighted } from "./scores.js";

/** How the weights are tied together and where they are pulled. */
export interface Layout {
  /** The parameter that weights class c of component j. */
  parameterOf(j: number, c: number): number;
  /** Each parameter is penalised by `penalty` × its squared distance from its centre. */
  centres: readonly number[];
  penalty: number;
  biasPenalty?: number;
  /** Where to start, if a like problem has been solved. Its rivals must be of the same rows. */
  start?: Partial<Fit>;
}

export interface Fit {
  weights: number[];
  bias: number[];
  loss: number;
  rivals: Rivals;
}

const BIAS_PENALTY = 0.5;
/** New rivals call for another fit if they add this many times the tolerance to the loss. */
const MOST_MISSED = 10;

/** Most classes are out of the question for most rows. So it fits against the rivals, and again if new ones appear. */
export function fitWeights(problem: Problem, components: readonly Component[], layout: Layout): Fit {
  const classes = problem.logPrior.length;
  const count = layout.centres.length;
  const parameters = new Int32Array(components.length * classes).map((_, at) =>
    layout.parameterOf(Math.floor(at / classes), at % classes),
  );
  const centres = Float64Array.from([...layout.centres, ...range(classes).fill(0)]);
  const penalties = centres.map((_, at) => (at < count ? layout.penalty : (layout.biasPenalty ?? BIAS_PENALTY)));
  const lower = centres.map((_, at) => (at < count ? 0 : -Infinity));
  const tolerance = 0.01 + 2e-5 * sum(problem.rowWeights.subarray(0, problem.rows));
  const penaltyAt = (x: Float64Array, gradient: Float64Array): number => {
    let penalty = 0;
    for (let at = 0; at < x.length; at++) {
      penalty += penalties[at] * (x[at] - centres[at]) ** 2;
      gradient[at] = 2 * penalties[at] * (x[at] - centres[at]);
    }
    return penalty;
  };
  const judged = (x: Float64Array) => {
    const [weights, bias] = [Array.from(x.subarray(0, count)), Array.from(x.subarray(count))];
    const probabilities = weighted(problem, components, (j, c) => x[parameters[j * classes + c]], bias);
    return { weights, bias, loss: lossOf(problem, probabilities) + penaltyAt(x, x.slice()), probabilities };
  };

  let start: Float64Array = centres.map(
    (centre, at) => (at < count ? layout.start?.weights?.[at] : layout.start?.bias?.[at - count]) ?? centre,
  );
  let rivals = layout.start?.rivals ?? rivalsUnder(problem, judged(start).probabilities);
  for (;;) {
    const likelihood = new Likelihood(problem, components, rivals, parameters, count);
    const objective: Objective = (x, gradient) => penaltyAt(x, gradient) + likelihood.loss(x, gradient);
    const curvature = likelihood.curvature(start).map((bend, at) => bend + 2 * penalties[at]);
    start = minimise(objective, { start, lower, curvature, tolerance });
    const { probabilities, ...fit } = judged(start);
    const now = rivalsUnder(problem, probabilities);
    if (!(missedBy(rivals, now, problem) > MOST_MISSED * tolerance)) return { ...fit, rivals: now };
    rivals = rivalsUnder(problem, probabilities, rivals);
  }
}

/** The weighted probability of the rivals that are new, which is about what they add to the loss. */
function missedBy(old: Rivals, { starts, rows, probabilities }: Rivals, { rowWeights }: Problem): number {
  let missed = 0;
  for (let c = 0; c + 1 < starts.length; c++) {
    for (let at = starts[c], next = old.starts[c], end = old.starts[c + 1]; at < starts[c + 1]; at++) {
      while (next < end && old.rows[next] < rows[at]) next++;
      if (next === end || old.rows[next] > rows[at]) missed += rowWeights[rows[at]] * probabilities[at];
    }
  }
  return missed;
}
