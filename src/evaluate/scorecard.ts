/** Keeps score of predictions on rows whose classes are known, a block at a time. */
import { range } from "../math/arrays.js";
import { sum } from "../math/logs.js";
import { scramble } from "../math/random.js";
import { type Block, cellOf, type Labelled, pickRows, positionOf, recode } from "../model/block.js";
import type { Classifier } from "../model/classifier.js";
import { type Decision, deciderFor } from "../model/decide.js";
import { explain, type Reasons } from "../model/explain.js";
import { checkPossible } from "../model/predictor.js";
import { levelFinder } from "../model/spelling.js";
import { type ConfusionFigures, confusionFigures, meanOf } from "./confusion.js";
import { type Curve, CurveBuilder } from "./curves.js";

/** Rows whose stated probability fell in one tenth of the scale. */
export interface ReliabilityBin {
  from: number;
  to: number;
  rows: number;
  predicted: number;
  observed: number;
}

export interface Evaluation extends ConfusionFigures {
  classes: readonly string[];
  positive: string | null;
  rows: number;
  /** Rows on which the decision abstained. They are in the figures about probabilities, and not in the matrix. */
  abstained: number;
  /** The threshold in use, if the decision had one or was a wanted sensitivity. */
  threshold?: number;
  logLoss: number;
  brier: number;
  rocAuc: number | null;
  averagePrecision: number | null;
  /** One for each class. */
  curves: Curve[];
  /** About the positive class's probability, or without one, that of the most probable class. */
  reliability: ReliabilityBin[];
  /** The figures of the balanced rule, given when the most probable class is almost never a rare one. */
  balanced?: ConfusionFigures & { missed: string };
}

export interface Mistake {
  actual: string;
  reasons: Reasons;
  /** Where the row is in its table, from 0. */
  position: number;
  cells: ReturnType<typeof cellOf>[];
}

/** Probabilities are clipped here before their logs are taken, so that one confident miss is not infinite. */
const LEAST_PROBABILITY = 1e-15;
const CURVE_SCORES = 4_000_000;
const MISTAKES = 5;

const KEPT_BLOCKS = 16;
const KEPT_ROWS_A_BLOCK = 400;

/** Adds each row's probability of class c to its curve, and returns the sum of their squared errors. */
function addClass(
  curve: CurveBuilder,
  probabilities: Float64Array,
  c: number,
  actuals: Int32Array,
  weights?: Float64Array,
): number {
  let squares = 0;
  for (let row = 0; row < actuals.length; row++) {
    const weight = weights ? weights[row] : 1;
    const hit = +(actuals[row] === c);
    squares += weight * (probabilities[row] - hit) ** 2;
    curve.add(probabilities[row], (2 * hit - 1) * weight);
  }
  return squares;
}

export class Scorecard {
  /** A few thousand test rows from all through the data, each with the classifier that had not seen it. */
  kept: { classifier: Classifier; rows: Block; luck: number }[] = [];
  private blocks = 0;
  readonly classes: readonly string[];
  readonly positive: number | undefined;
  private readonly decision: Decision;
  private readonly find: (label: string) => number;
  private readonly chosen: number[][];
  private readonly balanced: number[][];
  private readonly builders: CurveBuilder[];
  private readonly bins = range(10).map(() => ({ rows: 0, predicted: 0, observed: 0 }));
  private readonly totals = { rows: 0, logLoss: 0, brier: 0 };
  private worst: { confidence: number; actual: string; classifier: Classifier; row: Labelled }[] = [];

  constructor(classes: readonly string[], positive: number | undefined, decision: Decision) {
    const matrix = (): number[][] => classes.map(() => classes.map(() => 0));
    this.classes = classes;
    this.positive = positive;
    this.decision = decision;
    this.find = levelFinder(classes);
    this.chosen = matrix();
    this.balanced = matrix();
    this.builders = classes.map(
      () => new CurveBuilder(Math.max(4096, Math.min(2 ** 16, CURVE_SCORES / classes.length))),
    );
  }

  /** The classifier may lack some of the classes, which then have probability zero. */
  add(classifier: Classifier, block: Labelled): void {
    const { classes, positive, totals, builders } = this;
    const posteriors = classifier.predict(block);
    checkPossible(posteriors, (row) => positionOf(block, row));
    this.keep(classifier, block);
    const ours = classifier.classes.map(this.find);
    const theirs = classes.map((_, c) => ours.indexOf(c));
    const decide = (decision: Decision): Int32Array => deciderFor(classifier, decision)(posteriors);
    const known = positive !== undefined && theirs[positive] >= 0;
    const chosen = decide(
      known
        ? { ...this.decision, positive: classifier.classes[theirs[positive]] }
        : { ...this.decision, threshold: undefined, positive: undefined },
    );
    const balanced = decide({ balanced: true });
    const probability = (c: number, row: number): number =>
      theirs[c] < 0 ? 0 : posteriors.probabilities[theirs[c] * block.length + row];
    const actuals = recode(block.labels.codes, block.labels.levels.map(this.find));
    for (let c = 0; c < classes.length; c++) {
      const { length, probabilities } = posteriors;
      const own =
        theirs[c] < 0 ? new Float64Array(length) : probabilities.subarray(theirs[c] * length, (theirs[c] + 1) * length);
      totals.brier += addClass(builders[c], own, c, actuals, block.weights);
    }
    for (let row = 0; row < block.length; row++) {
      const actual = actuals[row];
      const weight = block.weights?.[row] ?? 1;
      const likeliest = ours[posteriors.best[row]];
      totals.rows += weight;
      totals.logLoss -= weight * Math.log(Math.max(LEAST_PROBABILITY, probability(actual, row)));
      if (chosen[row] >= 0) this.chosen[ours[chosen[row]]][actual] += weight;
      this.balanced[ours[balanced[row]]][actual] += weight;
      const stated = probability(positive ?? likeliest, row);
      const bin = this.bins[Math.max(0, Math.ceil(stated * 10) - 1)];
      bin.rows += weight;
      bin.predicted += weight * stated;
      if (actual === (positive ?? likeliest)) bin.observed += weight;
      const confidence = probability(likeliest, row);
      const wrong = likeliest !== actual && chosen[row] === posteriors.best[row];
      if (wrong && confidence > (this.worst[MISTAKES - 1]?.confidence ?? 0)) {
        this.worst.push({ confidence, actual: classes[actual], classifier, row: pickRows(block, [row]) });
        this.worst = this.worst.sort((a, b) => b.confidence - a.confidence).slice(0, MISTAKES);
      }
    }
  }

  private keep(classifier: Classifier, block: Labelled): void {
    const luck = scramble(this.blocks++);
    if (luck > (this.kept[KEPT_BLOCKS - 1]?.luck ?? Infinity)) return;
    const count = Math.min(block.length, KEPT_ROWS_A_BLOCK);
    const rows = pickRows(
      block,
      range(count).map((i) => Math.floor((i * block.length) / count)),
    );
    this.kept = [...this.kept, { classifier, rows, luck }].sort((a, b) => a.luck - b.luck).slice(0, KEPT_BLOCKS);
  }

  /** The highest threshold that caught this share of the positive class. */
  thresholdFor(sensitivity: number): number {
    const points = this.builders[this.positive as number].points();
    const wanted = sensitivity * (points.at(-1)?.truePositives ?? 0) * (1 - 1e-12);
    return points.find(({ truePositives }) => truePositives >= wanted)?.threshold ?? 0;
  }

  /** The two-class confusion matrix at each of some thresholds, which must fall. */
  sweep(thresholds: readonly number[]): number[][][] {
    const positive = this.positive as number;
    const points = this.builders[positive].points();
    const all = points[points.length - 1];
    let at = -1;
    return thresholds.map((threshold) => {
      while (points[at + 1]?.threshold >= threshold) at++;
      const { truePositives = 0, falsePositives = 0 } = points[at] ?? {};
      const rows = [
        [all.falsePositives - falsePositives, all.truePositives - truePositives],
        [falsePositives, truePositives],
      ];
      return positive === 1 ? rows : rows.map((row) => row.reverse()).reverse();
    });
  }

  /** The wrong predictions that were made with most confidence. */
  mistakes(): Mistake[] {
    return this.worst.map(({ actual, classifier, row }) => ({
      actual,
      reasons: explain(classifier, row),
      position: positionOf(row, 0),
      cells: row.columns.map((column) => cellOf(column, 0)),
    }));
  }

  evaluation(): Evaluation {
    const { classes, positive, totals, decision } = this;
    const figures = confusionFigures(this.chosen, positive);
    const curves = this.builders.map((builder) => builder.curve());
    const area = (name: "rocAuc" | "averagePrecision") =>
      positive === undefined ? meanOf(curves.map((curve) => curve[name])) : curves[positive][name];
    const byDefault = !decision.balanced && !decision.costs && decision.threshold === undefined;
    const missed = figures.byClass.findIndex(
      ({ sensitivity, prevalence }) => (sensitivity ?? 1) < 0.35 && (prevalence ?? 1) < 0.5 / classes.length,
    );
    return {
      classes,
      positive: positive === undefined ? null : classes[positive],
      rows: totals.rows,
      abstained: decision.abstain || decision.familiar ? Math.max(0, totals.rows - sum(this.chosen.map(sum))) : 0,
      threshold: decision.threshold,
      ...figures,
      logLoss: totals.logLoss / totals.rows,
      // With two classes the usual score counts one of the two equal squares.
      brier: totals.brier / totals.rows / (classes.length === 2 ? 2 : 1),
      rocAuc: area("rocAuc"),
      averagePrecision: area("averagePrecision"),
      curves,
      reliability: this.bins.flatMap(({ rows, predicted, observed }, i) =>
        rows > 0
          ? [{ from: i / 10, to: (i + 1) / 10, rows, predicted: predicted / rows, observed: observed / rows }]
          : [],
      ),
      balanced:
        byDefault && missed >= 0
          ? { ...confusionFigures(this.balanced, positive), missed: classes[missed] }
          : undefined,
    };
  }
}
