/**
 * With few rows, weights favour whatever agrees with the class by chance, and leave-one-out evidence cannot show it:
 * each row's evidence holds the other rows' labels. So the whole tuning is repeated without a fifth of the rows,
 * and on those truly unseen rows each stage's score is given its share.
 */
import { range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import type { Component, Problem } from "./scores.js";
import { type Trial, withoutFifth } from "./trial.js";
import { fitWeights } from "./weights.js";

/** It is done below this many observations, or this many for each column, and trains on about the first in all. */
const FEW = { observations: 5000, aColumn: 100, toJudge: 10 };
const PENALTY = 1;
/** Even unseen rows can flatter. Shares that gain this many nats over guessing are believed by half, and less below it. */
export const LUCKY_GAIN = 4;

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

/** A share, from 0 up, for each of the scores that every trial has for its members. They are held near all for the last. Also how many nats they gain over guessing. */
export function sharesOf(
  whole: Trial,
  trials: readonly Trial[],
  scores: readonly (readonly Component[])[],
  count: number,
): { shares: number[]; gain: number } {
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
  const centres = range(count).map((k) => +(k === count - 1));
  const { weights, loss } = fitWeights(problem, components, { parameterOf: (k) => k, centres, penalty: PENALTY });
  const guessing = fitWeights(problem, [], { parameterOf: () => 0, centres: [], penalty: 0 });
  const gain = Math.max(
    0,
    guessing.loss - loss + PENALTY * sum(weights.map((weight, k) => (weight - centres[k]) ** 2)),
  );
  const trust = sum(problem.rowWeights) < FEW.toJudge ? 1 : gain ** 2 / (gain ** 2 + LUCKY_GAIN ** 2);
  return { shares: weights.map((weight) => weight * trust), gain };
}
