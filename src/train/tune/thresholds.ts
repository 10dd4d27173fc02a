/** What held-out scores say about where to draw lines: for a sensitivity, and for a text that is unfamiliar. */
import { indexOfLargest, range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import { pick } from "../../model/block.js";
import { priorOf } from "../../model/classifier.js";
import type { Weighting } from "../../model/tuning.js";
import { distributionOf } from "../edges.js";
import { type Component, normalised } from "./scores.js";
import { type HeldOut, someOf, spreadThrough, type Trial } from "./trial.js";

const FAMILIARITY_ROWS = 2000;

/** `scores` are those of the members at the places `judged`, or of all. `text` is the one whose familiarity is measured. */
export function thresholdsOf(
  whole: Trial,
  scores: Component,
  text: HeldOut["text"],
  judged?: readonly number[],
): Pick<Weighting, "recall" | "familiar"> {
  const trial = judged ? someOf(whole, judged) : whole;
  const { counts, settings } = trial.basis;
  const probabilities = normalised(scores, priorOf(counts, { ...settings, prior: "empirical" }).map(Math.log));
  const recall = recallOf(trial, probabilities);
  if (!text) return { recall };
  const measures = Float64Array.from(spreadThrough(trial.rows, FAMILIARITY_ROWS), (i) => {
    const own = counts.classes.map((_, c) => probabilities[c * trial.stride + i]);
    const best = indexOfLargest(own);
    return own[best] * text.coverage(judged?.[i] ?? i, best);
  }).sort();
  const percentile = (k: number): number => measures[Math.round((k / 100) * (measures.length - 1))];
  return { recall, familiar: range(101).map((k) => Math.floor(1e4 * percentile(k)) / 1e4) };
}

function recallOf({ basis, members, classes, stride }: Trial, probabilities: Component): number[][] {
  const { counts, frequency } = basis;
  const byClass = counts.classes.map((): number[] => []);
  for (let i = 0; i < stride; i++) byClass[classes[i]].push(i);
  return byClass.map((own, c) => {
    if (own.length === 0) return [];
    const { values, weights } = distributionOf(
      // Rounded down, so that the row itself is caught when its probability is worked out in full.
      Float64Array.from(own, (i) => probabilities[c * stride + i] * (1 - 1e-5)),
      pick(
        frequency,
        own.map((i) => members[i]),
      ),
    );
    const total = sum(weights);
    let [at, caught] = [values.length - 1, weights[values.length - 1]];
    return range(101).map((percent) => {
      while (at > 0 && caught < (total * percent) / 100) caught += weights[--at];
      return values[at];
    });
  });
}
