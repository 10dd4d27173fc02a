/** What a kind of feature is. Each kind implements all of this in its own file, in `features/`. */
import type { GenericSchema, ObjectEntries } from "valibot";
import type { Note } from "../i18n/problem.js";
import type { Distribution, Moments } from "../math/moments.js";
import type { Column, Columns, Rows } from "./block.js";
import type { Context } from "./context.js";
import type { Covariance, Description, Item } from "./description.js";
import type { ScoreBuffer } from "./loops/buffer.js";
import type { Packed } from "./packed/terms.js";
import type { Tabled } from "./tables/frequencies.js";
import type { Spelled, Termed } from "./terms/term-counts.js";
import type { Plugins, TextOptions } from "./text/options.js";

/** All that is fixed about a feature before it counts anything. Models merge when their specs are equal. */
export interface AnySpec {
  readonly kind: string;
}

/** A request is a spec that may leave something to the data. Evidence is plain data, with the weights in it. */
export interface KindDefinition<Spec extends AnySpec, Evidence, Request extends AnySpec = Spec> {
  /** The type of column that it reads. Only tuning makes features that read several. */
  readonly input: keyof Columns | "several";
  /** In a model file: the spec's keys besides `kind`, and what tuning fits besides weights. */
  readonly schema: { spec: ObjectEntries; fitted?: GenericSchema };
  /** The types of those columns. */
  inputsOf?(spec: Spec, count: number): (keyof Columns)[];
  /** Throws if a spec is one that the kind cannot take. */
  check?(spec: Spec, name: string): void;
  /** Fills in what the mode, the options and the file's format say. */
  complete?(request: Request, defaults: Defaults): Request;
  needsSample?(request: Request): boolean;
  /** Absent if a request is its spec. */
  specOf?(request: Request, sample: SampledColumn | undefined): Spec;
  create(binding: Binding, spec: Spec, plugins: Plugins): Feature<Spec, Evidence>;
  scorer(evidence: Evidence, binding: Binding, plugins: Plugins): Scorer;
}

/** The same evidence in SQL. `cells` has SQL for each input, which is NULL if it is missing. */
export type WriteSql<Evidence> = (evidence: Evidence, cells: readonly string[], sql: SqlWriter) => SqlTerm;

/** Cut points, or how to choose them from the data. */
export type Bins = readonly number[] | `width:${number}` | `quantile:${number}` | "mdl";

export interface Defaults {
  tuned: boolean;
  bins?: Bins;
  text?: TextOptions;
  declared?: { levels?: readonly string[]; size?: number };
}

/** A numeric column of the sample. */
export interface SampledColumn {
  distribution(): Distribution;
  /** With no rule, the mode's own. */
  edges(rule: string | undefined): number[];
}

/** Which columns a feature reads: their names, and where they are in a block. */
export interface Binding {
  readonly name: string;
  readonly inputs: readonly string[];
  readonly at: readonly number[];
}

export interface Scorer {
  /** Adds weighted evidence to the buffer. */
  score(columns: readonly Column[], buffer: ScoreBuffer): void;
  /** The first row's lines before weights, for kinds whose one cell holds many pieces of evidence. */
  itemise?(columns: readonly Column[]): Item[];
  /** Which cells of the first row give evidence, for kinds that read several. */
  cellsRead?(columns: readonly Column[]): Pick<Item, "inputs" | "covariance">;
}

/** The ways to find a sampled row's evidence as it would be had the row not been counted. */
export interface Tuner<HeldOut> {
  table(table: Tabled): HeldOut;
  terms(terms: Termed): HeldOut;
  together(covariance: Covariance): HeldOut;
  /** Works for any kind. */
  byFolds(): HeldOut;
}

export interface SqlWriter {
  number(value: number): string;
  /** Computes an expression once, in a step of its own, and returns its name. */
  named(expression: string): string;
  /** The item at a position from 1. */
  item(values: ArrayLike<number>, position: string): string;
  /** The position from 1 of a cell's level or bin, or NULL. */
  level(levels: readonly string[], cell: string): string;
  bin(edges: readonly number[], cell: string): string;
  /** The least or the sum of an expression in `v` and `n`, which run through two lists together. */
  over(aggregate: "min" | "sum", values: ArrayLike<number>, counts: ArrayLike<number>, expression: string): string;
  exp(x: string): string;
  sum(terms: readonly string[]): string;
  greatest(values: readonly string[]): string;
}

export interface SqlTerm {
  /** NULL where there is no evidence. */
  subject: string;
  evidence(c: number): string;
}

/** How far a SQL engine may compress a column without changing what a feature counts. */
export type Aggregation =
  | { by: "value" }
  | { by: "bin"; edges: readonly number[] }
  | { by: "rounding"; step: number }
  | { by: "moments"; add(byClass: readonly Moments[]): void };

/** Counts as JSON: optional names for the rows of a table, and the numbers. */
export interface Saved {
  keys?: string[];
  numbers: number[][];
  /** A text's terms and their counts. */
  terms?: Packed;
}

/** The values of a feature whose cells are names, which a file may spell in several ways. */
export interface Levels {
  readonly declared?: readonly string[];
  /** Each level that has counts, with how many. */
  totals(): [level: string, total: number][];
  has(level: string): boolean;
  /** Renames levels, adding together those that get the same name. */
  respell(spelling: ReadonlyMap<string, string>): void;
}

/** Additive counts of one column, or of several together. */
export abstract class Feature<Spec extends AnySpec = AnySpec, Evidence = unknown> implements Binding {
  readonly name: string;
  readonly inputs: readonly string[];
  readonly at: readonly number[];
  readonly spec: Spec;
  /** One for each input, or none at all if it counts nothing. Absent if the feature needs whole cells. */
  readonly aggregations?: readonly Aggregation[];
  /** Marks scores that are not likelihoods, and so mix with none. */
  readonly complement?: boolean;
  readonly levels?: Levels;
  readonly table?: Tabled;
  readonly spelled?: Spelled;

  constructor({ name, inputs, at }: Binding, spec: Spec) {
    this.name = name;
    this.inputs = inputs;
    this.at = at;
    this.spec = spec;
  }

  /** Throws if a value is one that the kind cannot take. It runs before any feature counts. */
  check?(columns: readonly Column[]): void;
  /** Throws if the counts could not be compiled. */
  checkCounts?(context: Context): void;
  /** What the user should know about the counts. */
  notes?(): Note[];
  /** A text cut into stretches, each with the term that it counts as if it is a word. */
  stretches?(text: string): [text: string, term?: string][];

  abstract count(columns: readonly Column[], rows: Rows): void;
  /** Class c becomes what class `order[c]` was; −1 starts an empty one. */
  abstract reclass(order: readonly number[]): void;
  /** Adds, or with sign −1 subtracts, another's counts, whose class c is `classOf[c]` here. */
  abstract add(other: this, classOf: readonly number[], sign: number): void;
  /** Whether subtracting would leave every count at zero or above. */
  abstract covers(other: this, classOf: readonly number[]): boolean;
  /** Undefined if it can give no evidence. */
  abstract compile(context: Context): Evidence | undefined;
  abstract describe(context: Context): Description;
  abstract save(): Saved;
  /** Returns false if these are not counts that this feature could have saved. */
  abstract load(saved: Saved): boolean;

  heldOut<HeldOut>(tuner: Tuner<HeldOut>): HeldOut {
    return tuner.byFolds();
  }

  /** How many weights a class has, or −1 if this is not something that tuning could have fitted for so many classes. */
  partsWith(_fitted: unknown, _classes: number): number {
    return 1;
  }
}
