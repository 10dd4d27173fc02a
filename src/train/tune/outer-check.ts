/**
 * With few rows, weights favour whatever agrees with the class by chance, and leave-one-out evidence cannot show it:
 * each row's evidence holds the other rows' labels. So the whole tuning is repeated without a fifth of the rows,
 * and on those truly unseen rows each stage's score is given its share.
 */
import { range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import { type Trial, withoutFifth } from "./trial.js";
import { type Component, type Fit, fitWeights, type Problem } from "./weights.js";

/** It is done below this many observations, or this many for each column, and trains on about the first in all. */
const FEW = { observations: 5000, aColumn: 100 };
const PENALTY = 1;

export function checkedTrials(trial: Trial): Trial[] {
  const { counts, observations } = trial.basis;
  const seen = sum(trial.members.map((row) => observations[row]));
  const tables = counts.features.some(({ table }) => table);
  if (
    seen >= Math.max(FEW.observations, FEW.aColumn * counts.columns.length) ||
    (!tables && counts.columns.length === 1)
  )
    return [];
  return range(Math.min(5, Math.ceil(FEW.observations / seen))).flatMap((fifth) => withoutFifth(trial, fifth) ?? []);
}

/** A share, from 0 up, for each of the scores that every trial has for its members. They are held near all for the last. */
export function sharesOf(
  whole: Trial,
  trials: readonly Trial[],
  scores: readonly (readonly Component[])[],
  count: number,
): Fit {
  const unseen = trials.flatMap(({ rows, stride }, t) => range(stride - rows).map((i) => [t, rows + i]));
  const { logPrior } = whole;
  const problem: Problem = {
    rows: unseen.length,
    stride: unseen.length,
    classes: Int32Array.from(unseen, ([t, i]) => trials[t].classes[i]),
    rowWeights: Float64Array.from(unseen, ([t, i]) => trials[t].rowWeights[i]),
    logPrior,
  };
  const components = range(count).map((k) =>
    Float32Array.from(logPrior.flatMap((_, c) => unseen.map(([t, i]) => scores[t][k][c * trials[t].stride + i]))),
  );
  return fitWeights(problem, components, {
    parameterOf: (k) => k,
    centres: range(count).map((k) => +(k === count - 1)),
    penalty: PENALTY,
  });
}
