/** What a feature needs, besides its own counts, to turn them into evidence. */
import type { Packed } from "./packed/terms.js";

export interface Settings {
  /** α, added to every count. */
  laplace: number;
  /** Whether the denominator gains α for each of the attribute's levels, or for each attribute of the model. */
  smoothing: "levels" | "attributes";
  /** What a likelihood of zero becomes, as does a standard deviation of zero. It is `threshold` in R's e1071. */
  floor?: number;
  variance: "sample" | "population";
  prior: "empirical" | "uniform" | readonly (readonly [name: string, share: number])[];
}

export const DEFAULT_SETTINGS: Settings = { laplace: 1, smoothing: "levels", variance: "sample", prior: "empirical" };

/**
 * A term's row has a number for each class, and then its squared scale. A part of a text (its words, its pairs or its
 * runs) gives `weight` × the sum of its terms' numbers ÷ the root of the sum of their squared scales.
 */
export interface TermWeights {
  weight: number;
  /** In force only: the share of its counts' evidence that a term with a row gives up, as every run does. */
  yielded?: number;
  terms: Packed;
  runs?: Packed;
}

/** Arrays run over the classes. */
export interface Context<Fitted = unknown> {
  readonly settings: Settings;
  readonly classTotals: readonly number[];
  readonly attributes: number;
  /** How much one observation adds to a count. It is 1 unless tuning found copies or sampling weights. */
  readonly units: readonly number[];
  /** What tuning chose for the feature, weights aside. Without it, the evidence is the textbook's. */
  readonly fitted?: Fitted;
  /** Each class's index at the time of tuning, or −1. */
  readonly tunedAs: readonly number[];
  /** `weights[part][class]`. Text has a part for words, one for pairs, and so on; other kinds have one part. */
  readonly weights: readonly (readonly number[])[];
  readonly termWeights?: TermWeights;
}

export function textbookContext(
  settings: Settings,
  classTotals: readonly number[],
  attributes: number,
): Context<never> {
  const ones = classTotals.map(() => 1);
  return { settings, classTotals, attributes, units: ones, tunedAs: ones.map(() => -1), weights: [ones] };
}

/** Not reduced: 4/20 stays 4/20. */
export type Ratio = readonly [numerator: number, denominator: number];

/**
 * P(level | class) = (n + α) / (N + α·k), where N leaves out rows that lack this attribute.
 * With α = 0, a class with no values would give 0/0. Every α above zero gives it one over the number of levels.
 */
export function laplaceRatio(count: number, total: number, alpha: number, k: number, levels = k): Ratio {
  return total + alpha > 0 ? [count + alpha, total + alpha * k] : [1, levels];
}
