/** What a model makes of each attribute: how much it relies on it, and the evidence of its values. */
import type { ColumnSummary } from "../../evaluate/columns.js";
import type { Exploration } from "../../evaluate/explore.js";
import { FEW_VALUES } from "../../evaluate/intervals.js";
import type { Scorecard } from "../../evaluate/scorecard.js";
import { range } from "../../math/arrays.js";
import { logSumExp, sum } from "../../math/logs.js";
import { valueAt } from "../../math/ranks.js";
import { type Block, type Column, coded, isCoded, type Labelled } from "../../model/block.js";
import type { Classifier } from "../../model/classifier.js";
import { newBuffer, scoresAt } from "../../model/loops/buffer.js";
import { levelFinder } from "../../model/spelling.js";
import { distributionOf } from "../../train/edges.js";

export interface Scale {
  /** A few values, some words, or a rising run of numbers to be drawn as a curve. */
  form: "values" | "words" | "curve";
  /** Each with the log odds that it adds for the featured class, in a row that has nothing else. */
  marks: { value: string | number; points: number }[];
}

/** An impossible class, or a wild outlier, counts as this many log odds. */
const MOST_POINTS = 20;
const SHOWN_WORDS = { own: 5, others: 4 };
/** A curve has this many of the column's own values, and as many more at even steps. It leaves out so much of each tail. */
const CURVE_STEPS = 60;
const CURVE_TAIL = 0.001;

/** How far evidence moves a class's log odds against the rest, each of which counts by its prior. */
export function pointsFor(featured: number, evidence: readonly number[], prior: readonly number[]): number {
  const others = prior.toSpliced(featured, 1).map(Math.log);
  const rest = logSumExp(evidence.toSpliced(featured, 1).map((own, c) => own + others[c])) - logSumExp(others);
  return Math.max(-MOST_POINTS, Math.min(MOST_POINTS, evidence[featured] - rest)) || 0;
}

/** Some features' weighted evidence for each row. */
function evidenceOf({ scorers, classes }: Classifier, features: readonly number[], block: Block): number[][] {
  const buffer = newBuffer(block.length, classes.length);
  for (const j of features) scorers[j].score(block.columns, buffer);
  return range(block.length).map((row) => scoresAt(buffer, row));
}

/** It is measured on test rows: on those that it was counted from, a column of nearly unique values would seem the best. */
export function importancesOf({ kept }: Scorecard, columns: number): number[] {
  const tested = sum(kept.map(({ rows }) => rows.length));
  const spreadOf = (row: number[]): number => Math.min(MOST_POINTS, Math.max(...row) - Math.min(...row)) || 0;
  const importances = range(columns).fill(0);
  for (const { classifier, rows } of kept) {
    for (const [j, { at }] of classifier.counts.features.entries()) {
      const spread = sum(evidenceOf(classifier, [j], rows).map(spreadOf)) / tested;
      for (const column of at) importances[column] += spread / at.length;
    }
  }
  return importances;
}

function columnLike(column: Column, values: readonly (string | number | null)[]): Column {
  if (column instanceof Float64Array) return Float64Array.from(values, (value) => (value as number) ?? NaN);
  return isCoded(column) ? coded(values as string[]) : (values as string[]);
}

/** Column j's scale. Joint terms that read the column have their say too, as they would in a prediction. */
export function scaleOf(
  classifier: Classifier,
  j: number,
  featured: number,
  sample: Labelled,
  exploration: Exploration,
): Scale {
  const { counts, prior, classes } = classifier;
  const sampled = sample.columns[j];
  const summary = exploration.columns[levelFinder(exploration.columns.map(({ name }) => name))(counts.columns[j])];
  const { form, values } =
    sampled instanceof Float64Array
      ? numbersToShow(sampled)
      : namesToShow(summary, exploration.classes.indexOf(classes[featured]), exploration.totals);
  const columns = sample.columns.map((column, k) => columnLike(column, k === j ? values : values.map(() => null)));
  const readers = range(counts.features.length).filter((k) => counts.features[k].at.includes(j));
  const evidence = evidenceOf(classifier, readers, { length: values.length, columns });
  return { form, marks: values.map((value, i) => ({ value, points: pointsFor(featured, evidence[i], prior) })) };
}

type Shown = { form: Scale["form"]; values: readonly (string | number)[] };

function numbersToShow(column: Float64Array): Shown {
  const distribution = distributionOf(column);
  if (distribution.values.length <= FEW_VALUES) return { form: "values", values: [...distribution.values] };
  let [low, high] = [CURVE_TAIL, 1 - CURVE_TAIL].map((share) => valueAt(distribution, share));
  if (low === high) [low, high] = [0, 1].map((share) => valueAt(distribution, share));
  const own = distribution.values.filter((x) => x >= low && x <= high);
  const rounded = own.every(Number.isInteger) ? Math.round : (x: number) => +x.toPrecision(12);
  const values = range(CURVE_STEPS + 1)
    .map((step) => step / CURVE_STEPS)
    .flatMap((share) => [own[Math.round(share * (own.length - 1))], rounded(low * (1 - share) + high * share)]);
  return { form: "curve", values: [...new Set(values)].sort((a, b) => a - b) };
}

function namesToShow(summary: ColumnSummary | undefined, featured: number, totals: readonly number[]): Shown {
  const { groups = [], words } = summary ?? {};
  if (!words) return { form: "values", values: groups.flatMap(({ level }) => level ?? []) };
  const others = range(words.length)
    .filter((c) => c !== featured)
    .sort((a, b) => totals[b] - totals[a]);
  const theirs = others.flatMap((c) => words[c].slice(0, Math.ceil(SHOWN_WORDS.others / others.length)));
  const terms = [...(words[featured] ?? []).slice(0, SHOWN_WORDS.own), ...theirs.slice(0, SHOWN_WORDS.others)];
  return { form: "words", values: [...new Set(terms.map(({ term }) => term))] };
}
