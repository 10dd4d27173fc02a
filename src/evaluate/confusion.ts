/** The statistics of a confusion matrix, as R's `caret::confusionMatrix` defines them. Undefined ratios are null. */
import { beta, chisquare } from "jstat";
import { range } from "../math/arrays.js";
import { sum } from "../math/logs.js";

/** One class against all the others. */
export interface ClassFigures {
  sensitivity: number | null;
  specificity: number | null;
  positivePredictiveValue: number | null;
  negativePredictiveValue: number | null;
  f1: number | null;
  prevalence: number | null;
  detectionRate: number | null;
  detectionPrevalence: number | null;
  balancedAccuracy: number | null;
}

export interface ConfusionFigures extends ClassFigures {
  /** `confusion[predicted][actual]`, as caret prints it. */
  confusion: number[][];
  accuracy: number | null;
  /** Clopper and Pearson's exact 95% interval. */
  accuracyInterval: [number, number];
  noInformationRate: number | null;
  /** One-sided binomial test of accuracy > the no-information rate. */
  noInformationP: number;
  kappa: number | null;
  /** The mean of the classes' sensitivities, which is scikit-learn's balanced accuracy. With two classes it is caret's too. */
  meanRecall: number | null;
  mcnemarP: number | null;
  byClass: ClassFigures[];
}

function ratio(part: number, whole: number): number | null {
  return whole > 0 ? part / whole : null;
}

export function meanOf(values: readonly (number | null)[]): number | null {
  const known = values.filter((value) => value !== null);
  return ratio(sum(known), known.length);
}

/** The class figures at the top level are the positive class's, or without one, the mean over the classes. */
export function confusionFigures(confusion: number[][], positive: number | undefined): ConfusionFigures {
  const classes = range(confusion.length);
  const predicted = confusion.map(sum);
  const actual = classes.map((c) => sum(confusion.map((row) => row[c])));
  const [total, right] = [sum(predicted), sum(classes.map((c) => confusion[c][c]))];
  const byClass = classes.map((c) => classFigures(confusion[c][c], predicted[c], actual[c], total));
  const chance = sum(classes.map((c) => predicted[c] * actual[c])) / total;
  const noInformationRate = ratio(Math.max(...actual), total);
  const names = Object.keys(byClass[0]) as (keyof ClassFigures)[];
  const means = Object.fromEntries(names.map((name) => [name, meanOf(byClass.map((figures) => figures[name]))]));
  const wrong = Math.max(0, total - right);
  return {
    confusion,
    accuracy: ratio(right, total),
    accuracyInterval: [
      right > 0 ? beta.inv(0.025, right, wrong + 1) : 0,
      wrong > 0 ? beta.inv(0.975, right + 1, wrong) : 1,
    ],
    noInformationRate,
    noInformationP: right > 0 ? beta.cdf(noInformationRate as number, right, wrong + 1) : 1,
    kappa: ratio(right - chance, total - chance),
    meanRecall: means.sensitivity,
    mcnemarP: mcnemar(confusion),
    ...(positive === undefined ? (means as unknown as ClassFigures) : byClass[positive]),
    byClass,
  };
}

function classFigures(hits: number, predicted: number, actual: number, total: number): ClassFigures {
  const rejections = total - predicted - actual + hits;
  const [sensitivity, specificity] = [ratio(hits, actual), ratio(rejections, total - actual)];
  return {
    sensitivity,
    specificity,
    positivePredictiveValue: ratio(hits, predicted),
    negativePredictiveValue: ratio(rejections, total - predicted),
    f1: ratio(2 * hits, predicted + actual),
    prevalence: ratio(actual, total),
    detectionRate: ratio(hits, total),
    detectionPrevalence: ratio(predicted, total),
    balancedAccuracy: sensitivity === null || specificity === null ? null : (sensitivity + specificity) / 2,
  };
}

/** R's `mcnemar.test`: a continuity correction for two classes, and Bowker's test of symmetry for more. */
function mcnemar(confusion: number[][]): number | null {
  const classes = confusion.length;
  let statistic = 0;
  for (let a = 0; a < classes; a++) {
    for (let b = 0; b < a; b++) {
      const gap = Math.abs(confusion[a][b] - confusion[b][a]);
      statistic += (classes === 2 && gap > 0 ? gap - 1 : gap) ** 2 / (confusion[a][b] + confusion[b][a]);
    }
  }
  return Number.isNaN(statistic) || classes < 2 ? null : 1 - chisquare.cdf(statistic, (classes * (classes - 1)) / 2);
}
