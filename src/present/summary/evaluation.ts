/** An evaluation's figures, for people. */

import type { ConfusionFigures } from "../../evaluate/confusion.js";
import { type Comparison, type Evaluated, RIVALS } from "../../evaluate/evaluate.js";
import type { Evaluation } from "../../evaluate/scorecard.js";
import { DEFAULT_FOLDS, type SplitOptions } from "../../evaluate/splits.js";
import type { Metric } from "../../i18n/en/summary.js";
import type { Locale } from "../../i18n/locale.js";
import { type Document, heading, type Passage, paragraph, table } from "../document/document.js";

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

export function byClassTable({ byClass }: ConfusionFigures, classes: readonly string[], locale: Locale): Passage {
  const head = [locale.summary.class, ...CLASS_METRICS.map((metric) => shortName(metric, locale))];
  return table(
    head,
    byClass.map((figures, c) => [classes[c], ...CLASS_METRICS.map((metric) => figure(figures, metric, locale))]),
  );
}

export function comparisonTable(comparison: Comparison, locale: Locale): Passage {
  const metrics = ["accuracy", "kappa", "balancedAccuracy", "logLoss", "brier", "rocAuc"] as const;
  const rows = RIVALS.map((name) => [
    locale.summary.rivals[name],
    ...metrics.map((metric) => figure(comparison[name], metric, locale)),
  ]);
  return table(["", ...metrics.map((metric) => shortName(metric, locale))], rows);
}

export function balancedParts({ balanced, classes, positive }: Evaluation, locale: Locale): Passage[] {
  if (!balanced) return [];
  const metrics = ["accuracy", "sensitivity", "specificity", "balancedAccuracy"] as const;
  const rows = metrics.map((metric) => [locale.summary.metrics[metric].name, figure(balanced, metric, locale)]);
  const figures = table(
    [positive === null ? locale.summary.meanOfClasses : locale.summary.positive(positive), ""],
    rows,
  );
  return [heading(locale.summary.balancedTitle), confusionTable(balanced, classes, locale), figures];
}

export function protocolName(
  { folds = DEFAULT_FOLDS, holdout, test }: SplitOptions & { test?: string },
  locale: Locale,
): string {
  if (test !== undefined) return locale.summary.testFile(test);
  return holdout === undefined ? locale.summary.folds(folds) : locale.summary.holdout(locale.percent(holdout));
}

/** `protocol` says how the test rows were chosen. */
export function writeEvaluation(evaluation: Evaluated, protocol: string, locale: Locale): Document {
  const { summary, number, fixed } = locale;
  const { classes, positive, comparison, reliability, abstained, rows, threshold } = evaluation;
  const lines = METRICS.map((metric) => [summary.metrics[metric].name, figure(evaluation, metric, locale)]);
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
    confusionTable(evaluation, classes, locale),
    table([positive === null ? summary.meanOfClasses : summary.positive(positive), ""], lines),
    ...(classes.length > 2 ? [byClassTable(evaluation, classes, locale)] : []),
    heading(summary.reliabilityTitle(positive)),
    table([summary.probability, summary.rows, summary.stated, summary.observed], bins),
    ...balancedParts(evaluation, locale),
    ...(comparison ? [heading(summary.comparisonTitle), comparisonTable(comparison, locale)] : []),
  ];
}
