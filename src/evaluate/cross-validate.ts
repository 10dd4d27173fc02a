/**
 * Cross-validation as a sequence of passes over the data, so that arrays, files and samples can all drive it.
 * Each part is counted once, and a fold's model is the sum of the other parts' counts.
 */
import { error } from "../i18n/en/model.js";
import { error as tableError } from "../i18n/en/table.js";
import { range } from "../math/arrays.js";
import { sum } from "../math/logs.js";
import { joinRows, type Labelled } from "../model/block.js";
import { Classifier } from "../model/classifier.js";
import { Counts, type NamedSpec } from "../model/counts.js";
import { checkDecision, type Decision, positiveOf } from "../model/decide.js";
import { checkNumber } from "../model/options.js";
import { noRows, stateOf } from "../train/finish.js";
import type { Plan } from "../train/plan.js";
import { respell } from "../train/respell.js";
import { needsSample, specsFor } from "../train/specs.js";
import { type Sample, Sampler, sampleSize, tuningRows } from "../train/tune/sample.js";
import { Scorecard } from "./scorecard.js";
import { dealing, holdout, kFold, type Split } from "./splits.js";

export type Pass = (block: Labelled) => void;

export interface SplitOptions {
  /** Stratified folds. Default 5. */
  folds?: number;
  /** Instead, test once on this share of the rows. */
  holdout?: number;
  seed?: number;
}

export const DEFAULT_FOLDS = 5;

export function splitOf({ folds, holdout: share, seed = 1 }: SplitOptions): Split {
  if (folds !== undefined && share !== undefined) throw error("option-conflict", { options: ["folds", "holdout"] });
  checkNumber("folds", folds ?? DEFAULT_FOLDS, 2, 100, true);
  checkNumber("holdout", share ?? 0.5, 0.001, 0.999);
  return share === undefined ? kFold(folds ?? DEFAULT_FOLDS, seed) : holdout(share, seed);
}

/** Asks for the counts of rows that the passes never show: the rest of a table of which they are a sample. */
export interface RestWanted {
  into: Counts;
}

/** Yields a visitor for each pass. With `sampled`, it also asks once for the whole table's counts. */
export function* crossValidate(
  plan: Plan,
  split: Split,
  decision: Decision,
  sampled = false,
): Generator<Pass | RestWanted, Scorecard> {
  checkDecision(decision);
  const parts = range(split.parts);
  const samplers = parts.map(
    () => new Sampler(Math.ceil(sampleSize(plan.requests.length) / (split.parts - 1)), plan.seed),
  );
  const early = needsSample(plan);
  if (early) yield dealing(split, (part, block) => samplers[part].add(block));
  let samples: (Sample | undefined)[] | undefined;
  const sampleWithout = (fold: number, rows: (sample: Sample) => Labelled): Sample => {
    samples ??= samplers.map((sampler) => sampler.finish());
    const others = samples.filter((sample, part) => part !== fold && sample) as Sample[];
    if (others.length === 0)
      throw tableError("too-few-rows", { file: plan.preview.name, rows: samples[fold]?.uniform.length ?? 0 });
    return { uniform: joinRows(others.map(rows)), complete: !sampled && others.every(({ complete }) => complete) };
  };

  const specs = range(split.tested).map((fold) =>
    specsFor(plan, early ? sampleWithout(fold, ({ uniform }) => uniform) : undefined),
  );
  const finest = finestOf(specs);
  let shards = parts.map(() => new Counts(finest, plan.plugins));
  yield dealing(split, (part, block) => {
    shards[part].count(block);
    if (plan.tuned && !early) samplers[part].add(block);
  });
  if (sampled) {
    const rest = shards[0].blank();
    yield { into: rest };
    for (const shard of shards) rest.subtract(shard);
    shards.push(rest);
  }
  shards = respell(plan, shards);

  const whole = new Counts([]);
  for (const shard of shards) whole.add(shard);
  const rows = sum(whole.totals);
  if (rows === 0) throw noRows(plan);
  const classifiers = specs.map((own, fold) => {
    if (shards[fold].classes.length === 0) return undefined;
    const counts = new Counts(
      own.map((named, j) => (named.spec.kind === "binned" ? named : finest[j])),
      plan.plugins,
    );
    for (const [part, shard] of shards.entries()) if (part !== fold) counts.add(shard);
    if (counts.classes.length === 0) throw tableError("too-few-rows", { file: plan.preview.name, rows });
    const { settings, tuning } = stateOf(plan, counts, plan.tuned ? sampleWithout(fold, tuningRows) : undefined);
    return new Classifier(counts, settings, tuning);
  });
  if (!classifiers.some(Boolean)) throw tableError("too-few-rows", { file: plan.preview.name, rows });
  return yield* score(whole, decision, (card) =>
    dealing(split, (part, block) => {
      const classifier = classifiers[part];
      if (classifier) card.add(classifier, block);
    }),
  );
}

/** A wanted sensitivity takes two passes: one to find the threshold on the ROC curve, and one to apply it. */
export function* score(
  known: Pick<Counts, "classes" | "totals">,
  decision: Decision,
  passFor: (card: Scorecard) => Pass,
): Generator<Pass, Scorecard> {
  checkDecision(decision);
  const { sensitivity, ...rest } = decision;
  const positive = positiveOf(known, decision.positive);
  if (positive === undefined && (sensitivity ?? rest.threshold) !== undefined)
    throw error("option-positive-needed", { classes: known.classes });
  const card = new Scorecard(known.classes, positive, rest);
  yield passFor(card);
  if (sensitivity === undefined) return card;
  return yield* score(known, { ...rest, threshold: card.thresholdFor(sensitivity) }, passFor);
}

/** Each fold has its own cut points. Counting on all of them together lets any fold's bins be added up afterwards. */
function finestOf(specs: readonly (readonly NamedSpec[])[]): NamedSpec[] {
  return specs[0].map(({ name, spec }, j) => {
    if (spec.kind !== "binned") return { name, spec };
    const edges = new Set(specs.flatMap((fold) => (fold[j].spec as typeof spec).edges));
    return { name, spec: { kind: "binned", edges: [...edges].sort((a, b) => a - b) } };
  });
}

/** The same rows, with no features: it always predicts the largest class. */
export function majorityPlan(plan: Plan): Plan {
  const reading = { ...plan.reading, features: [] };
  return {
    ...plan,
    reading,
    requests: [],
    tuned: false,
    like: undefined,
    settings: { ...plan.settings, prior: "empirical" },
  };
}
