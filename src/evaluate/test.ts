/** Scoring finished models on rows whose classes are known. */
import { error as analysisError } from "../i18n/en/analysis.js";
import { error } from "../i18n/en/model.js";
import type { Note } from "../i18n/problem.js";
import { sum } from "../math/logs.js";
import type { Labelled } from "../model/block.js";
import { Classifier, priorOf } from "../model/classifier.js";
import { Counts } from "../model/counts.js";
import { checkDecision, type Decision, decisionOf, positiveOf, thresholdFor } from "../model/decide.js";
import { levelFinder } from "../model/spelling.js";
import type { ModelState } from "../model/state.js";
import { countRows } from "../train/count.js";
import { Drift } from "../train/drift.js";
import type { Source } from "../train/engine.js";
import type { UpdateOptions } from "../train/options.js";
import { eachBlock, type Job } from "../train/passes.js";
import { noRows, type Plan } from "../train/plan.js";
import { planLike } from "../train/plan-like.js";
import { drawSample, type Sample } from "../train/sample.js";
import { Scorecard } from "./scorecard.js";

export interface Tested {
  card: Scorecard;
  unlabelled: number;
  /** How many rows were tested, if they were only a sample. */
  sampled?: number;
  /** The classes of test rows that the model lacks. */
  untrained?: string[];
  notes?: Note[];
  /** The test rows were drawn, and so know their places in the whole table. A pass numbers only those that a condition keeps. */
  drawn?: boolean;
  /** The test rows are the very rows that the model has learned. */
  learned?: boolean;
  /** Of a split that follows a column: how many folds it came to, and the first moment that was tested. */
  split?: { folds: number; from?: string | number };
}

/** A pass over the source, unless a sample stands for it. Returns how many rows had no label. */
export function* eachTestBlock(
  source: Source,
  { reading }: Plan,
  sample: Sample | undefined,
  visit: (block: Labelled) => void,
): Job<number> {
  if (!sample) return yield* eachBlock(source, reading, visit);
  visit(sample.rows);
  return 0;
}

/** A wanted sensitivity takes two passes: one to find the threshold on the ROC curve, and one to apply it. */
export function* score(known: Counts, decision: Decision, passFor: (card: Scorecard) => Job<unknown>): Job<Scorecard> {
  checkDecision(decision);
  const { sensitivity, ...rest } = decision;
  const positive = positiveOf(known, decision.positive);
  if (positive === undefined && (sensitivity ?? rest.threshold) !== undefined)
    throw error("option-positive-needed", { classes: known.classes });
  const card = new Scorecard(known.classes, positive, rest);
  yield* passFor(card);
  if (sensitivity === undefined) return card;
  return yield* score(known, { ...rest, threshold: card.thresholdFor(sensitivity) }, passFor);
}

/** Classes that only the test rows have, and drift, are found in a first pass. */
export function* test(state: ModelState, source: Source, options: UpdateOptions, decision: Decision): Job<Tested> {
  const plan = planLike(state, source.preview, options);
  const classifier = new Classifier(state.counts, state.settings, state.tuning);
  const find = levelFinder(classifier.classes);
  const [known, drift] = [new Counts([]), new Drift(state)];
  known.add(state.counts);
  // Only counts and a sample leave a cluster.
  const sample = source.engine?.aggregate ? yield* drawSample(source, plan) : undefined;
  let [rows, weight, shared] = [0, 0, false];
  const unlabelled = yield* eachTestBlock(source, plan, sample, (block) => {
    const { labels, length, weights } = block;
    const found = Array.from(new Set(labels.codes), (code) => labels.levels[code]);
    known.include(found.filter((label) => find(label) < 0));
    shared ||= found.some((label) => find(label) >= 0);
    rows += length;
    weight += weights ? sum(weights) : length;
    drift.see(block);
  });
  if (rows === 0) throw noRows(plan);
  const untrained = known.classes.filter((label) => find(label) < 0);
  if (!shared)
    throw analysisError("no-class-shared", {
      file: source.preview.name,
      labels: untrained,
      classes: classifier.classes,
    });
  const notes = drift.notes(options.strict);
  const learned =
    areClose(weight, sum(state.counts.totals)) &&
    areSame((yield* countRows(source, plan, state.counts.features)).counts, state.counts);
  const card = yield* score(known, decision, (card) =>
    eachTestBlock(source, plan, sample, (block) => card.add(classifier, block)),
  );
  return { card, unlabelled, untrained, notes, learned, sampled: sample && !sample.complete ? rows : undefined };
}

function areClose(a: number, b: number): boolean {
  return Math.abs(a - b) <= 1e-9 * Math.max(1, Math.abs(a));
}

/** Whether two tables of the same size counted the same rows. Features with no table of frequencies are told by their sums. */
function areSame(ours: Counts, theirs: Counts): boolean {
  const sums = ({ features }: Counts): number[] =>
    features.map((feature) => (feature.table ? 0 : sum(feature.save().numbers.map(sum))));
  if (theirs.shortfall(ours) !== undefined) return false;
  const known = sums(theirs);
  return sums(ours).every((total, j) => areClose(total, known[j]));
}

/** A model's own decision, overridden by what is given. A saved sensitivity is the threshold that `predict` would use. */
export function decisionFor({ decision: saved, counts, settings, tuning }: ModelState, given: Decision): Decision {
  const { sensitivity, ...rest } = decisionOf(saved, given);
  if (sensitivity === undefined || given.sensitivity !== undefined) return { sensitivity, ...rest };
  const stakes = { classes: counts.classes, totals: counts.totals, prior: priorOf(counts, settings), tuning };
  return { ...rest, threshold: thresholdFor(stakes, positiveOf(stakes, rest.positive) as number, sensitivity) };
}
