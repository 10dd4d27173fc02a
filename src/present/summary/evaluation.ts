/** An evaluation's figures, for people. */

import type { ClassFigures, ConfusionFigures } from "../../evaluate/confusion.js";
import { type Comparison, type Evaluated, RIVALS } from "../../evaluate/evaluate.js";
import type { Evaluation } from "../../evaluate/scorecard.js";
import { DEFAULT_FOLDS, type SplitOptions } from "../../evaluate/splits.js";
import type { Metric } from "../../i18n/en/summary.js";
import type { Locale } from "../../i18n/locale.js";
import { sum } from "../../math/logs.js";
import { type Document, heading, type Passage, paragraph, table } from "../document/document.js";
import { labelledEvaluation } from "./labelled.js";
import { fileName, Names, numberName } from "./names.js";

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

/** A matrix is written out for up to this many classes, if their names fit across a line. */
const MATRIX = { classes: 8, characters: 70 };
const LISTED_CONFUSIONS = 15;

/** With many classes, caret's balanced accuracy averages in specificities that are nearly all 1, and so flatters. */
function shown(metrics: readonly Metric[], classes: readonly string[]): Metric[] {
  return metrics.map((metric) => (metric === "balancedAccuracy" && classes.length > 2 ? "meanRecall" : metric));
}

export function metricsFor(classes: readonly string[]): Metric[] {
  return shown([...OVERALL_METRICS, ...CLASS_METRICS, ...PROBABILITY_METRICS], classes);
}

function shortName(metric: Metric, { summary }: Locale): string {
  const wording = summary.metrics[metric];
  return "short" in wording ? wording.short : wording.name;
}

export function figure(evaluation: Partial<Pick<Evaluation, Metric>>, metric: Metric, locale: Locale): string {
  const value = evaluation[metric];
  if (Array.isArray(value)) return `(${value.map((end) => locale.fixed(end, 4)).join(locale.listSeparator)})`;
  if (value === null || value === undefined) return "–";
  if (!metric.endsWith("P")) return locale.fixed(value, 4);
  return value < 1e-15 ? "< 1e-15" : locale.number(value, 4);
}

export function confusionTable({ confusion }: ConfusionFigures, classes: readonly string[], locale: Locale): Passage {
  return table(
    [locale.summary.confusionAxes, ...classes],
    confusion.map((row, c) => [classes[c], ...row.map((count) => locale.number(count, 12))]),
  );
}

export function confusionsParts(
  { confusion }: ConfusionFigures,
  classes: readonly string[],
  locale: Locale,
): Passage[] {
  const totals = classes.map((_, actual) => sum(confusion.map((row) => row[actual])));
  const wrong = confusion
    .flatMap((row, predicted) => row.map((rows, actual) => ({ actual, predicted, rows })))
    .filter(({ actual, predicted, rows }) => actual !== predicted && rows > 0)
    .sort((a, b) => b.rows - a.rows);
  if (wrong.length === 0) return [paragraph(locale.view.noMistakes)];
  const lines = wrong
    .slice(0, LISTED_CONFUSIONS)
    .map(({ actual, predicted, rows }) => [
      classes[actual],
      classes[predicted],
      locale.number(rows, 12),
      locale.percent(rows / totals[actual]),
    ]);
  return [
    heading(locale.summary.confusionsTitle(lines.length, wrong.length)),
    table(locale.summary.confusionsHead, lines, 2),
  ];
}

export function fitsMatrix(classes: readonly string[]): boolean {
  return classes.length <= 3 || (classes.length <= MATRIX.classes && classes.join("  ").length <= MATRIX.characters);
}

/** The matrix, or where that would be too wide to read, its commonest confusions. */
function matrixParts(figures: ConfusionFigures, classes: readonly string[], locale: Locale): Passage[] {
  return fitsMatrix(classes) ? [confusionTable(figures, classes, locale)] : confusionsParts(figures, classes, locale);
}

export function byClassTable(
  { byClass }: ConfusionFigures,
  classes: readonly string[],
  locale: Locale,
  metrics: readonly (keyof ClassFigures)[] = CLASS_METRICS,
): Passage {
  const head = [locale.summary.class, ...metrics.map((metric) => shortName(metric, locale))];
  return table(
    head,
    byClass.map((figures, c) => [classes[c], ...metrics.map((metric) => figure(figures, metric, locale))]),
  );
}

export function comparisonTable(comparison: Comparison, locale: Locale): Passage {
  const metrics = shown(
    ["accuracy", "kappa", "balancedAccuracy", "logLoss", "brier", "rocAuc"],
    comparison.default.classes,
  );
  const rows = RIVALS.map((name) => [
    locale.summary.rivals[name],
    ...metrics.map((metric) => figure(comparison[name], metric, locale)),
  ]);
  return table(["", ...metrics.map((metric) => shortName(metric, locale))], rows);
}

export function balancedParts({ balanced, classes, positive }: Evaluation, locale: Locale): Passage[] {
  if (!balanced) return [];
  const metrics = shown(["accuracy", "sensitivity", "specificity", "balancedAccuracy"], classes);
  const rows = metrics.map((metric) => [locale.summary.metrics[metric].name, figure(balanced, metric, locale)]);
  const figures = table(
    [positive === null ? locale.summary.meanOfClasses : locale.summary.positive(positive), ""],
    rows,
  );
  return [heading(locale.summary.balancedTitle), ...matrixParts(balanced, classes, locale), figures];
}

/** How the test rows were chosen. A split that follows a column is told by what it came to, which is `split`. */
export function protocolName(
  options: SplitOptions & { test?: string; testWhere?: string; model?: unknown },
  locale: Locale,
  split?: Evaluated["split"],
): string {
  const { folds = DEFAULT_FOLDS, holdout, test, testWhere, model, group, byTime } = options;
  const { summary, percent } = locale;
  if (model !== undefined) return summary.savedModel(typeof model === "string" ? fileName(model) : "");
  if (test !== undefined) return summary.testFile(fileName(test));
  if (testWhere !== undefined) return summary.testWhere(testWhere);
  const { folds: made = folds, from = "" } = split ?? {};
  if (byTime !== undefined)
    return summary.byTime(made, byTime, typeof from === "number" ? numberName(from, false, locale) : from);
  if (group !== undefined)
    return holdout === undefined ? summary.groupFolds(made, group) : summary.groupHoldout(percent(holdout), group);
  return holdout === undefined ? summary.folds(folds) : summary.holdout(percent(holdout));
}

/** `protocol` says how the test rows were chosen. */
export function writeEvaluation(given: Evaluated, protocol: string, locale: Locale): Document {
  const evaluation = labelledEvaluation(given, "", new Names(locale));
  const { summary, number, fixed } = locale;
  const { classes, positive, comparison, reliability, abstained, rows, threshold } = evaluation;
  const lines = metricsFor(classes).map((metric) => [summary.metrics[metric].name, figure(evaluation, metric, locale)]);
  const bins = reliability.map((bin) => [
    `${fixed(bin.from, 1)} – ${fixed(bin.to, 1)}`,
    number(bin.rows, 12),
    fixed(bin.predicted, 4),
    fixed(bin.observed, 4),
  ]);
  return [
    paragraph(summary.tested(protocol, number(rows, 12))),
    ...(threshold === undefined ? [] : [paragraph(summary.threshold(number(threshold, 17)))]),
    ...(abstained > 0 ? [paragraph(summary.abstained(number(abstained, 12), locale.percent(abstained / rows)))] : []),
    ...matrixParts(evaluation, classes, locale),
    table([positive === null ? summary.meanOfClasses : summary.positive(positive), ""], lines),
    ...(classes.length > 2 ? [byClassTable(evaluation, classes, locale)] : []),
    heading(summary.reliabilityTitle(positive)),
    table([summary.probability, summary.rows, summary.stated, summary.observed], bins),
    ...balancedParts(evaluation, locale),
    ...(comparison ? [heading(summary.comparisonTitle), comparisonTable(comparison, locale)] : []),
  ];
}
