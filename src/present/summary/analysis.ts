/** Everything that a report shows, as plain data. The page's worker sends the same thing. */
import type { Evaluated, Judged } from "../../evaluate/evaluate.js";
import { type Exploration, explore } from "../../evaluate/explore.js";
import type { Mistake, Scorecard } from "../../evaluate/scorecard.js";
import { distinctNotes, type Note } from "../../i18n/problem.js";
import { firstNotBelow, indexOfLargest, range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import { quantiles } from "../../math/moments.js";
import { type Block, type Column, coded, isCoded, type Labelled } from "../../model/block.js";
import { Classifier } from "../../model/classifier.js";
import { isJoint } from "../../model/counts.js";
import type { JointDescription } from "../../model/description.js";
import { newBuffer, scoresAt } from "../../model/loops/buffer.js";
import type { ColumnRule, ModelState } from "../../model/state.js";
import { formatDate } from "../../table/dates.js";
import { distributionOf } from "../../train/edges.js";
import type { Source } from "../../train/engine.js";
import type { TrainOptions } from "../../train/options.js";
import type { Job } from "../../train/passes.js";
import { planLike } from "../../train/plan-like.js";
import { drawSample } from "../../train/sample.js";
import { train } from "../../train/train.js";
import { strongestCells } from "./joint.js";

export interface Attribute {
  name: string;
  kind: string;
  /** How far, in an average test row, its weighted evidence sets the classes apart, in log odds. */
  importance: number;
  /** Typical values, each with the log odds that it adds for the featured class. */
  scale: { value: string | number; points: number }[];
}

/** A joint table's strongest cells, each with the log odds that it adds for the featured class. */
export interface JointScale {
  name: string;
  axes: JointDescription["axes"];
  rules: ColumnRule[];
  cells: { levels: number[]; points: number }[];
}

export interface Analysis {
  file: string;
  tuned: boolean;
  exploration: Exploration;
  evaluation: Evaluated;
  mistakes: Mistake[];
  /** The most important first. */
  attributes: Attribute[];
  joint: JointScale[];
  /** The columns that are also read as numbers together. */
  together: readonly string[];
  /** The class that the scales are about: the positive one, or else the largest. */
  featured: string;
  notes: Note[];
}

const SCALED_ATTRIBUTES = 10;
const SCALE_VALUES = 6;
/** An impossible class, or a wild outlier, counts as this many log odds. */
const MOST_POINTS = 20;

export function* analyse(
  source: Source,
  options: TrainOptions,
  { evaluation, card }: Judged,
  like?: ModelState,
): Job<{ analysis: Analysis; state: ModelState; sample: Labelled }> {
  const { state, notes } = yield* train(source, options, like);
  const exploration = yield* explore(source, { ...options, target: state.reading.target.name });
  const { rows: sample } = yield* drawSample(source, planLike(state, source.preview, options));
  const classifier = new Classifier(state.counts, state.settings, state.tuning);
  const { classes, totals } = classifier;
  const featured = classes.includes(evaluation.positive as string)
    ? classes.indexOf(evaluation.positive as string)
    : indexOfLargest(totals);
  const pointsOf = (row: readonly number[]): number =>
    row[featured] - (sum(row) - row[featured]) / Math.max(1, row.length - 1);
  const rules = state.reading.features;
  const importances = importancesOf(card, rules.length);
  const attributes = range(importances.length)
    .sort((a, b) => importances[b] - importances[a])
    .map((j, rank): Attribute => {
      const { name, spec } = state.counts.features[j];
      const sampled = sample.columns[j];
      const values = rank < SCALED_ATTRIBUTES ? typicalValues(exploration, name, sampled) : [];
      const column =
        sampled instanceof Float64Array
          ? Float64Array.from(values as number[])
          : isCoded(sampled)
            ? coded(values as string[])
            : (values as string[]);
      const scale = evidenceOf(classifier, j, { length: values.length, columns: rules.map(() => column) }).map(
        (row, i) => ({
          value: rules[j].type === "date" ? formatDate(values[i] as number).slice(0, 10) : values[i],
          points: pointsOf(row),
        }),
      );
      return { name, kind: spec.kind, importance: importances[j], scale };
    });
  const terms = state.counts.features.flatMap((feature, j) =>
    isJoint(feature) ? [{ feature, described: feature.describe(classifier.contexts[j]) }] : [],
  );
  const joint = terms.flatMap(({ feature: { name, at }, described }): JointScale[] => {
    if (described.form !== "joint") return [];
    const cells = strongestCells(described, SCALE_VALUES).map(({ levels, contribution }) => ({
      levels,
      points: pointsOf(contribution),
    }));
    return [{ name, axes: described.axes, rules: at.map((j) => rules[j]), cells }];
  });
  const analysis = {
    file: source.preview.name ?? "",
    tuned: state.tuning !== undefined,
    exploration,
    evaluation,
    mistakes: card.mistakes(),
    attributes,
    joint,
    together: terms.find(({ described }) => described.form === "together")?.feature.inputs ?? [],
    featured: classes[featured],
    notes: distinctNotes([...notes, ...evaluation.notes, ...exploration.notes]),
  };
  return { analysis, state, sample };
}

/** It is measured on test rows: on those that it was counted from, a column of nearly unique values would seem the best. */
function importancesOf({ kept }: Scorecard, columns: number): number[] {
  const tested = sum(kept.map(({ rows }) => rows.length));
  const importances = range(columns).fill(0);
  for (const { classifier, rows } of kept) {
    for (const [j, { at }] of classifier.counts.features.entries()) {
      const spread = sum(evidenceOf(classifier, j, rows).map((row) => -Math.min(...row))) / tested;
      for (const column of at) importances[column] += spread / at.length;
    }
  }
  return importances;
}

/** One feature's weighted evidence for each row, measured down from the class that it favours most. */
function evidenceOf({ scorers, classes }: Classifier, j: number, { columns, length }: Block): number[][] {
  const buffer = newBuffer(length, classes.length);
  scorers[j].score(columns, buffer);
  return range(length).map((row) => {
    const scores = scoresAt(buffer, row);
    const best = Math.max(...scores);
    return scores.map((score) => (score > best - MOST_POINTS ? score - best : -MOST_POINTS));
  });
}

function typicalValues({ columns, classes }: Exploration, name: string, column: Column): (string | number)[] {
  if (column instanceof Float64Array) {
    const distribution = distributionOf(column);
    const marks = distribution.values.length > 0 ? quantiles(distribution, [0.05, 0.25, 0.5, 0.75, 0.95]) : [];
    return [...new Set(marks.map((mark) => distribution.values[firstNotBelow(distribution.values, mark)]))];
  }
  const { levels, words = [] } = columns.find((summary) => summary.name === name) ?? {};
  if (levels)
    return levels
      .toSorted((a, b) => sum(b.counts) - sum(a.counts))
      .slice(0, SCALE_VALUES)
      .map(({ level }) => level);
  return [
    ...new Set(
      words.flatMap((terms) => terms.slice(0, Math.ceil(SCALE_VALUES / classes.length)).map(({ term }) => term)),
    ),
  ].slice(0, SCALE_VALUES);
}
