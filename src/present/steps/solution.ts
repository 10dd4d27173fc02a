/** A worked solution as data: every count, fraction and product on the way from a frequency table to a posterior. */

import Fraction from "fraction.js";
import { logSumExp, sum } from "../../math/logs.js";
import type { Block } from "../../model/block.js";
import { Classifier } from "../../model/classifier.js";
import type { Ratio, Settings } from "../../model/context.js";
import type { Decision } from "../../model/decide.js";
import { type Ignored, type Reasons, reasonsFor, strengthOf, type Term } from "../../model/explain.js";
import { largest } from "../shorten.js";
import { type Factor, factorsOf } from "./factors.js";

/** Arrays run over the classes. */
export interface Product {
  /** The rows of each class. */
  totals: readonly number[];
  priors: Ratio[];
  /** In the model's order. A wide model keeps only the strongest. */
  factors: Factor[];
  /** The factors that are not listed: how many, and the log of their product. */
  rest?: { count: number; logs: number[] };
  logScores: number[];
  logMarginal: number;
  posterior: number[];
  /** As reduced fractions, where every factor is a ratio of counts. */
  exact?: { scores: string[]; marginal: string; posterior: string[] };
}

/** Scores as sums, for a model that is not a plain product. */
export interface Sum extends Pick<Reasons, "prior" | "bias" | "terms" | "scores"> {
  rest?: { count: number; contribution: number[] };
  /** The columns whose values are numbers, and so are written as the reader's language does. */
  numeric: string[];
}

export interface Verdict {
  classes: readonly string[];
  /** Null if the decision abstains, or every class is ruled out. */
  prediction: string | null;
  /** The most probable class. There are several in a tie, and none if every class is ruled out. */
  likeliest: string[];
  /** All zeros if every class is ruled out. */
  posterior: number[];
}

export interface Solution extends Verdict {
  settings: Settings;
  noEvidence: boolean;
  ignored: Ignored[];
  tuned: boolean;
  /** Present for a tuned or a complement model. */
  sum?: Sum;
  /** Plain Naive Bayes on the model's counts. A complement model has none. */
  product?: Product;
}

export const SHOWN_TERMS = 12;

/** The strongest few, in their own order, and the others. */
function strongest<T>(items: readonly T[], strength: (item: T) => number, most: number): [shown: T[], rest: T[]] {
  // One more is shown rather than summed up as a rest of one.
  if (items.length <= most + 1) return [[...items], []];
  const kept = new Set(largest(items.map(strength), most));
  return [items.filter((_, i) => kept.has(i)), items.filter((_, i) => !kept.has(i))];
}

export function numericColumns({ counts }: Classifier, { columns }: Block): string[] {
  return counts.withoutJoint().features.flatMap(({ name, at }) => (columns[at[0]] instanceof Float64Array ? name : []));
}

export function sumOf(
  { classes, prior, bias, terms: all, scores }: Reasons,
  numeric: string[],
  most = SHOWN_TERMS,
): Sum {
  const [terms, others] = strongest<Term>(all, strengthOf, most);
  const contribution = classes.map((_, c) => sum(others.map((term) => term.contribution[c])));
  const rest = others.length > 0 ? { count: others.length, contribution } : undefined;
  return { prior, bias, terms, scores, rest, numeric };
}

/** Equal products can differ by this share of their logs, which are added in floating point. */
const SLACK = 1e-13;

export function verdictOf({ classes, scores, posterior, best, chosen }: Reasons): Verdict {
  if (best < 0) return { classes, prediction: null, likeliest: [], posterior: classes.map(() => 0) };
  const least = scores[best] - SLACK * Math.max(1, Math.abs(scores[best]));
  return {
    classes,
    prediction: classes[chosen] ?? null,
    likeliest: classes.filter((_, c) => scores[c] >= least),
    posterior,
  };
}

/** Works through a block of one row. */
export function solve(classifier: Classifier, block: Block, decision?: Decision): Solution {
  const { counts, settings, tuning } = classifier;
  const reasons = reasonsFor(classifier, block, decision);
  const complement = counts.features.some((feature) => feature.complement);
  const plain = tuning ? new Classifier(counts.withoutJoint(), settings, undefined, classifier.write) : classifier;
  return {
    ...verdictOf(reasons),
    settings,
    noEvidence: reasons.noEvidence,
    ignored: reasons.ignored,
    tuned: tuning !== undefined,
    sum: tuning || complement ? sumOf(reasons, numericColumns(classifier, block)) : undefined,
    product: complement ? undefined : productOf(plain, tuning ? reasonsFor(plain, block) : reasons, block),
  };
}

function productOf(classifier: Classifier, reasons: Reasons, block: Block): Product {
  const { classes, totals, settings, prior } = classifier;
  const stated = (c: number): Ratio => (settings.prior === "uniform" ? [1, classes.length] : [prior[c], 1]);
  const priors = totals.map((total, c): Ratio => (settings.prior === "empirical" ? [total, sum(totals)] : stated(c)));
  const all = factorsOf(classifier, reasons, block);
  const [factors, others] = strongest(all, ({ logs }) => strengthOf({ contribution: logs }), SHOWN_TERMS);
  const logsOf = (some: readonly Factor[]): number[] => classes.map((_, c) => sum(some.map(({ logs }) => logs[c])));
  const logScores = logsOf(all).map((log, c) => log + Math.log(priors[c][0] / priors[c][1]));
  const possible = logScores.some((log) => log > -Infinity);
  const logMarginal = possible ? logSumExp(logScores) : -Infinity;
  return {
    totals,
    priors,
    factors,
    rest: others.length > 0 ? { count: others.length, logs: logsOf(others) } : undefined,
    logScores,
    logMarginal,
    posterior: logScores.map((log) => (possible ? Math.exp(log - logMarginal) : 0)),
    exact: others.length === 0 ? exactly(priors, factors) : undefined,
  };
}

const MOST_EXACT_FACTORS = 200;

/** From a number's digits, since Fraction would take 1e-9 for 0 and 0.1 for a long binary fraction. */
function fractionOf(value: number): Fraction {
  const [digits, exponent] = value.toExponential().split("e");
  const places = digits.split(".")[1]?.length ?? 0;
  return new Fraction(BigInt(digits.replace(".", ""))).mul(new Fraction(10).pow(Number(exponent) - places) as Fraction);
}

function exactly(priors: readonly Ratio[], factors: readonly Factor[]): Product["exact"] {
  const counted = factors.filter((factor) => factor.form === "counts");
  const whole =
    counted.every(({ times }) => Number.isInteger(times)) &&
    sum(counted.map(({ times }) => times)) <= MOST_EXACT_FACTORS;
  if (counted.length < factors.length || !whole) return undefined;
  const ratio = ([numerator, denominator]: Ratio): Fraction => fractionOf(numerator).div(fractionOf(denominator));
  const scores = priors.map((prior, c) =>
    counted.reduce((score, { ratios, times }) => score.mul(ratio(ratios[c]).pow(times) as Fraction), ratio(prior)),
  );
  const marginal = scores.reduce((total, score) => total.add(score));
  return {
    scores: scores.map((score) => score.toFraction()),
    marginal: marginal.toFraction(),
    posterior: scores.map((score) => (marginal.equals(0) ? "0" : score.div(marginal).toFraction())),
  };
}
