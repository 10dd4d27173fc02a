/** What a feature has counted and what it makes of a row, for people. Inner arrays run over the classes. */
import type { Ratio } from "./context.js";

export type Description =
  TableDescription | DensityDescription | WordsDescription | JointDescription | TogetherDescription;

export interface TableDescription {
  form: "table";
  levels: string[];
  /** Present if the levels are bins. */
  edges?: readonly number[];
  counts: number[][];
  totals: number[];
  /** Each level's likelihood, after the Laplace estimator, is its numerator over the class's denominator. */
  numerators: number[][];
  denominators: number[];
}

/** A distribution with a few parameters for each class. */
export type DensityDescription = { totals: number[] } & (
  | { form: "gaussian"; means: number[]; deviations: number[] }
  | { form: "kernel"; means: number[]; bandwidths: number[] }
  | { form: "poisson"; rates: number[] }
  | { form: "density"; parameters: Record<string, number[]> }
);

export interface WordsDescription {
  form: "words";
  /** Documents, and occurrences of terms, in each class. */
  totals: number[];
  occurrences: number[];
  size: number;
  /** Whether only a term's presence counts, and so its absence too. */
  presence: boolean;
  countsOf(term: string): number[];
  /** The likelihoods of a term with these counts. */
  ratiosOf(counts: readonly number[]): Ratio[];
  terms(): string[];
  /** Each class's most frequent terms, and those that most set it apart. */
  top(most: number): { frequent: RankedTerm[]; telling: RankedTerm[] }[];
}

export interface RankedTerm {
  term: string;
  count: number;
}

/** A frequency table over several columns. */
export interface JointDescription {
  form: "joint";
  axes: { column: string; levels: readonly string[]; edges?: readonly number[] }[];
  totals: number[];
  /** The combinations that some row has: an index into each axis's levels, the rows, and the weighted evidence. */
  cells: { levels: number[]; counts: number[]; contribution: number[] }[];
}

export interface TogetherDescription {
  form: "together";
  covariance: Covariance;
  columns: readonly string[];
  totals: number[];
  /** For each column. A class learned after tuning has none. */
  means: (number | null)[][];
}

/** Whether all classes share one covariance, or each has its own. */
export type Covariance = "pooled" | "own";

/** One line of an explanation, before weights. It has no `evidence` if the model has never seen the value. */
export interface Item {
  /** The cell; for text one word or pair of words; for a joint term its cells, joined by ×. */
  value: string;
  /** Whose weights it takes. With −1 they are in `evidence` already. */
  part: number;
  /** How often the word counts. It is already in `evidence`. */
  times: number;
  evidence?: number[];
  /** Marks the line of a Bernoulli text that has every word absent; each word present then adds its log odds. */
  absent?: boolean;
  /** The cells that a joint term read. */
  inputs?: { column: string; value: string }[];
  /** Marks a term for the numbers together. */
  covariance?: Covariance;
}
