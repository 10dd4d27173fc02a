import { range } from "../../math/arrays.js";
import { type Labelled, pickRows } from "../../model/block.js";
import { Counts } from "../../model/counts.js";
import { newBuffer, type Settings, type Shape, scoresAt } from "../../model/feature.js";
import { centre } from "../../model/terms/scorer.js";
import type { Component, Problem } from "./weights.js";

/** The sample that weights are fitted to, beside the counts that it is part of. */
export interface Trial extends Problem {
  block: Labelled;
  counts: Counts;
  settings: Settings;
}

/** A feature's evidence about each row of the sample, had that row not been counted. */
export interface HeldOut {
  shape?: Shape;
  /** One for each part. */
  components: Component[];
  /** What the components have already been multiplied by, to bring them near a weight of 1. */
  scales: number[];
}

/** A weight is a number of repeats, and leaving one out takes away one of them. */
export function leftOut({ block }: Trial, row: number): number {
  return Math.min(1, block.weights?.[row] ?? 1);
}

const FOLDS = 10;
/** Gaussian evidence has no bound, and one wild row should not set a weight. */
const MOST_EVIDENCE = 50;

/**
 * For kinds with no formula for leaving out one row: subtracts a tenth of the sample at a time and scores it.
 * Rows that the counts never held are scored as they are.
 */
export function heldOutByFolds(trial: Trial, j: number): HeldOut {
  const { block, counts, rows, settings } = trial;
  const classes = counts.classes.length;
  const feature = counts.features[j];
  const component = new Float32Array(rows * classes);
  const same = range(classes);
  const blank = (): Counts => {
    const one = new Counts([feature], counts.plugins);
    one.include(counts.classes);
    return one;
  };
  const [rest] = blank().features;
  rest.add(feature, same, 1);
  for (let fold = 0; fold < Math.min(FOLDS, rows); fold++) {
    const members = range(rows).filter((row) => row % FOLDS === fold);
    const part = pickRows({ ...block, columns: [block.columns[j]] }, members);
    const taken = blank();
    taken.count({ ...part, weights: Float64Array.from(members, (row) => leftOut(trial, row)) });
    const sign = rest.covers(taken.features[0], same) ? 1 : 0;
    if (sign) rest.add(taken.features[0], same, -1);
    const buffer = newBuffer(members.length, classes);
    const context = {
      settings,
      classTotals: counts.totals,
      attributes: counts.features.length,
      weights: [same.map(() => 1)],
    };
    rest.compile(context).score(part.columns[0], buffer);
    if (sign) rest.add(taken.features[0], same, 1);
    members.forEach((row, i) => {
      const evidence = scoresAt(buffer, i);
      const best = Math.max(...evidence);
      const bounded = evidence.map((value) => (value > best - MOST_EVIDENCE ? value - best : -MOST_EVIDENCE));
      centre(bounded, 0, classes, 1);
      for (const c of same) component[c * rows + row] = bounded[c];
    });
  }
  return { components: [component], scales: [1] };
}
