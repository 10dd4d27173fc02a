/** An evaluation's figures, for people. */
import { type Document, heading, type Part, paragraph, table } from "../document/document.js";
import type { ConfusionFigures } from "../evaluate/confusion.js";
import { DEFAULT_FOLDS, type SplitOptions } from "../evaluate/cross-validate.js";
import type { Comparison, Evaluated } from "../evaluate/from-source.js";
import type { Evaluation } from "../evaluate/scorecard.js";
import type { Metric } from "../i18n/en/summary.js";
import type { Words } from "../i18n/words.js";

const CLASS_METRICS = [
  "sensitivity",
  "specificity",
  "positivePredictiveValue",
  "negativePredictiveValue",
  "f1",
  "prevalence",
  "detectionRate",
  "detectionPrevalence",
  "balancedAccuracy",
] as const;
const OVERALL_METRICS = [
  "accuracy",
  "accuracyInterval",
  "noInformationRate",
  "noInformationP",
  "kappa",
  "mcnemarP",
] as const;
const PROBABILITY_METRICS = ["logLoss", "brier", "rocAuc", "averagePrecision"] as const;

export const METRICS: readonly Metric[] = [...OVERALL_METRICS, ...CLASS_METRICS, ...PROBABILITY_METRICS];

function shortName(metric: Metric, { summary }: Words): string {
  const wording = summary.metrics[metric];
  return "short" in wording ? wording.short : wording.name;
}

export function figure(evaluation: Partial<Pick<Evaluation, Metric>>, metric: Metric, words: Words): string {
  const value = evaluation[metric];
  if (Array.isArray(value)) return `(${value.map((end) => words.fixed(end, 4)).join(words.listSeparator)})`;
  if (value === null || value === undefined) return "–";
  if (!metric.endsWith("P")) return words.fixed(value, 4);
  return value < 1e-15 ? "< 1e-15" : words.number(value, 4);
}

export function confusionTable({ confusion }: ConfusionFigures, classes: readonly string[], words: Words): Part {
  return table(
    [words.summary.confusionAxes, ...classes],
    confusion.map((row, c) => [classes[c], ...row.map((count) => words.number(count, 12))]),
  );
}

export function byClassTable({ byClass }: ConfusionFigures, classes: readonly string[], words: Words): Part {
  const head = [words.summary.class, ...CLASS_METRICS.map((metric) => shortName(metric, words))];
  return table(
    head,
    byClass.map((figures, c) => [classes[c], ...CLASS_METRICS.map((metric) => figure(figures, metric, words))]),
  );
}

export function comparisonTable(comparison: Comparison, words: Words): Part {
  const metrics = ["accuracy", "kappa", "balancedAccuracy", "logLoss", "brier", "rocAuc"] as const;
  const rows = (["default", "textbook", "majority"] as const).map((name) => [
    words.summary.rivals[name],
    ...metrics.map((metric) => figure(comparison[name], metric, words)),
  ]);
  return table(["", ...metrics.map((metric) => shortName(metric, words))], rows);
}

export function balancedParts({ balanced, classes, positive }: Evaluation, words: Words): Part[] {
  if (!balanced) return [];
  const metrics = ["accuracy", "sensitivity", "specificity", "balancedAccuracy"] as const;
  const rows = metrics.map((metric) => [words.summary.metrics[metric].name, figure(balanced, metric, words)]);
  const figures = table([positive === null ? words.summary.meanOfClasses : words.summary.positive(positive), ""], rows);
  return [heading(words.summary.balancedTitle), confusionTable(balanced, classes, words), figures];
}

export function protocolName(
  { folds = DEFAULT_FOLDS, holdout, test }: SplitOptions & { test?: string },
  words: Words,
): string {
  if (test !== undefined) return words.summary.testFile(test);
  return holdout === undefined ? words.summary.folds(folds) : words.summary.holdout(words.percent(holdout));
}

/** `protocol` says how the test rows were chosen. */
export function writeEvaluation(evaluation: Evaluated, protocol: string, words: Words): Document {
  const { summary, number, fixed } = words;
  const { classes, positive, comparison, reliability, abstained, rows, threshold } = evaluation;
  const lines = METRICS.map((metric) => [summary.metrics[metric].name, figure(evaluation, metric, words)]);
  const bins = reliability.map((bin) => [
    `${fixed(bin.from, 1)} – ${fixed(bin.to, 1)}`,
    number(bin.rows, 12),
    fixed(bin.predicted, 4),
    fixed(bin.observed, 4),
  ]);
  return [
    paragraph(summary.tested(protocol, number(rows, 12))),
    ...(threshold === undefined ? [] : [paragraph(summary.threshold(number(threshold, 17)))]),
    ...(abstained > 0 ? [paragraph(summary.abstained(number(abstained, 12), words.percent(abstained / rows)))] : []),
    confusionTable(evaluation, classes, words),
    table([positive === null ? summary.meanOfClasses : summary.positive(positive), ""], lines),
    ...(classes.length > 2 ? [byClassTable(evaluation, classes, words)] : []),
    heading(summary.reliabilityTitle(positive)),
    table([summary.probability, summary.rows, summary.stated, summary.observed], bins),
    ...balancedParts(evaluation, words),
    ...(comparison ? [heading(summary.comparisonTitle), comparisonTable(comparison, words)] : []),
  ];
}
