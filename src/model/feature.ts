import type { Moments } from "../math/moments.js";
import type { Column } from "./block.js";
import type { TextCode, TokenRules } from "./text/tokeniser.js";

export interface TextOptions extends TokenRules {
  /** Count a term once per document, however often it occurs. */
  once?: boolean;
  /** Count these words and no others. */
  words?: readonly string[];
  /** Terms counted fewer times give no evidence. */
  minCount?: number;
  /** Past this many terms, the rarest are dropped. */
  maxTerms?: number;
  /** The names of the stemmer and of the custom tokeniser, if the model has them. */
  stemmer?: string;
  tokeniser?: string;
}

export type TextKind = "text" | "text-bernoulli" | "text-complement";
export type VectorKind = "counts" | "counts-bernoulli" | "counts-complement";

/** All that is fixed about a feature before it counts anything. Models merge when their specs are equal. */
export type Spec =
  | { kind: "categorical"; levels?: readonly string[] }
  | { kind: "binned"; edges: readonly number[] }
  | { kind: "gaussian" }
  | { kind: "kernel"; step?: number }
  | { kind: "poisson" }
  | ({ kind: TextKind } & TextOptions)
  | { kind: VectorKind; size: number };

export type Kind = Spec["kind"];

/** Stemmers and tokenisers by the names under which models refer to them. */
export interface Plugins {
  stemmers?: Readonly<Record<string, TextCode["stem"]>>;
  tokenisers?: Readonly<Record<string, TextCode["tokenise"]>>;
}

export interface Settings {
  /** α, added to every count. */
  laplace: number;
  /** Whether the denominator gains α for each of the attribute's levels, or for each attribute of the model. */
  smoothing: "levels" | "attributes";
  variance: "sample" | "population";
  prior: "empirical" | "uniform" | readonly (readonly [name: string, share: number])[];
}

/** What tuning chose for one feature, weights aside. */
export interface Shape {
  /** How far, in ranks from 0 to 1, a bin shares its counts. */
  bandwidth?: number;
  /** The smoothing of words, of pairs, and so on. */
  alphas?: readonly number[];
  /** A text's evidence is divided by (1 + known words) to this power. */
  power?: number;
}

export interface Context {
  readonly settings: Settings;
  readonly classTotals: readonly number[];
  readonly attributes: number;
  /** Present in a tuned model. */
  readonly shape?: Shape;
  /** `weights[part][class]`. Text has a part for words, one for pairs, and so on; other kinds have one part. */
  readonly weights: readonly (readonly number[])[];
}

/** The class of each row of a block, as an index into the model's classes. */
export interface Rows {
  readonly length: number;
  readonly classes: Int32Array;
  readonly classCount: number;
  readonly weights?: Float64Array;
}

/** Scores being added up for `length` rows of a block, starting at row `from`. */
export interface ScoreBuffer {
  from: number;
  length: number;
  readonly classes: number;
  /** The classes rounded up to a multiple of four, which is how many the hot loops take at a time. */
  readonly stride: number;
  /** Class c of row i is at `i * stride + c`. What lands beyond the classes is never read. */
  readonly scores: Float64Array;
  /** 1 for each row that has had some evidence. */
  readonly informed: Uint8Array;
  /** Scratch space, a cell a row. */
  readonly slots: Int32Array;
  readonly largest: Float64Array;
  readonly totals: Float64Array;
}

/** Weighted evidence as plain data, for whatever renders it: SQL, charts, worked steps. */
export type Terms =
  /** `table[level * classes + c]` */
  | { form: "levels"; levels: readonly string[]; table: Float64Array }
  | { form: "bins"; edges: readonly number[]; table: Float64Array }
  /** offset − (scale · (x − mean))² */
  | { form: "quadratic"; byClass: { offset: number; scale: number; mean: number }[] }
  /** offset + slope · x − weight · log x! */
  | { form: "poisson"; byClass: { offset: number; slope: number; weight: number }[] }
  /** offset + weight · log Σ count · exp(−((x − value) / bandwidth)² / 2) */
  | { form: "kernel"; byClass: KernelTerm[] }
  | { form: "words" }
  | { form: "none" };

export interface KernelTerm {
  offset: number;
  weight: number;
  bandwidth: number;
  values: Float64Array;
  counts: Float64Array;
}

/** One line of an explanation, before weights. It has no `evidence` if the model has never seen the value. */
export interface Item {
  value: string;
  part: number;
  times: number;
  evidence?: number[];
  /** Marks the line for all the words that a Bernoulli document lacks. */
  absent?: boolean;
}

export interface Evidence<C extends Column = Column> {
  readonly terms: Terms;
  /** Adds weighted evidence to the buffer. */
  score(column: C, buffer: ScoreBuffer): void;
  /** For kinds whose one cell holds many pieces of evidence. */
  itemise?(column: C, row: number): Item[];
}

/** What a feature has counted, for people. Inner arrays run over the classes. */
export type Description =
  | { form: "table"; levels: string[]; counts: number[][]; totals: number[]; denominators: number[] }
  | { form: "gaussian"; totals: number[]; means: number[]; deviations: number[] }
  | { form: "kernel"; totals: number[]; means: number[]; bandwidths: number[] }
  | { form: "poisson"; totals: number[]; rates: number[] }
  | WordsDescription;

export interface WordsDescription {
  form: "words";
  /** Documents, and occurrences of terms, in each class. */
  totals: number[];
  occurrences: number[];
  size: number;
  countsOf(term: string): number[];
  terms(): string[];
  /** Each class's most frequent terms, and those that most set it apart. */
  top(most: number): { frequent: RankedTerm[]; telling: RankedTerm[] }[];
}

export interface RankedTerm {
  term: string;
  count: number;
}

/** How far a SQL engine may compress a column without changing what this feature counts. */
export type Aggregation =
  | { by: "value" }
  | { by: "bin"; edges: readonly number[] }
  | { by: "rounding"; step: number }
  | { by: "moments"; add(byClass: readonly Moments[]): void };

/** Counts as JSON: optional names for the rows of a table, and the numbers. */
export interface Saved {
  keys?: string[];
  numbers: number[][];
}

/** One column's additive counts. Each kind implements this in one file. */
export interface Feature<C extends Column = Column> {
  readonly name: string;
  readonly spec: Spec;
  /** Absent if the feature needs whole cells. */
  readonly aggregation?: Aggregation;
  /** Throws if a value is one that the kind cannot take. It runs before any feature counts. */
  check?(column: C): void;
  count(column: C, rows: Rows): void;
  /** Class c becomes what class `order[c]` was; −1 starts an empty one. */
  reclass(order: readonly number[]): void;
  /** Adds, or with sign −1 subtracts, another's counts, whose class c is `classOf[c]` here. */
  add(other: this, classOf: readonly number[], sign: number): void;
  /** Whether subtracting would leave every count at zero or above. */
  covers(other: this, classOf: readonly number[]): boolean;
  compile(context: Context): Evidence<C>;
  describe(context: Context): Description;
  save(): Saved;
  /** Returns false if these are not counts that this feature could have saved. */
  load(saved: Saved): boolean;
}

export const NO_EVIDENCE: Evidence = { terms: { form: "none" }, score() {} };

export function newBuffer(rows: number, classes: number): ScoreBuffer {
  const stride = 4 * Math.ceil(classes / 4);
  const scores = new Float64Array(rows * stride);
  return {
    from: 0,
    length: rows,
    classes,
    stride,
    scores,
    informed: new Uint8Array(rows),
    slots: new Int32Array(rows),
    largest: new Float64Array(rows),
    totals: new Float64Array(rows),
  };
}

export function partOfRows(rows: Rows, from: number, most: number): Rows {
  if (rows.length <= most) return rows;
  const length = Math.min(most, rows.length - from);
  return {
    length,
    classes: rows.classes.subarray(from),
    classCount: rows.classCount,
    weights: rows.weights?.subarray(from),
  };
}

export function informAll({ informed, length }: ScoreBuffer): void {
  if (length === 1) informed[0] = 1;
  else informed.fill(1);
}

export function scoresAt({ scores, stride, classes }: ScoreBuffer, row: number): number[] {
  return Array.from(scores.subarray(row * stride, row * stride + classes));
}

/** a + b, where a difference that is only rounding error becomes exactly zero. */
export function plus(a: number, b: number): number {
  const total = a + b;
  return b < 0 && total < 1e-12 * a ? 0 : total;
}

export function exceeds(taken: number, held: number): boolean {
  return taken > held * (1 + 1e-9);
}
