import { error } from "../../i18n/en/model.js";
import type { Note } from "../../i18n/problem.js";
import { range } from "../../math/arrays.js";
import type { Block, Labelled } from "../../model/block.js";
import { Classifier, checkPossible, type Posteriors } from "../../model/classifier.js";
import { type Decision, deciderFor } from "../../model/decide.js";
import { explain } from "../../model/explain.js";
import type { Description, Kind } from "../../model/feature.js";
import { type ModelFile, saveState } from "../../model/save.js";
import type { ModelState } from "../../model/state.js";
import { CellReader } from "../../table/cells.js";
import { countingNotes } from "../../train/finish.js";
import { Labeller, rulesOf } from "../../train/labelled.js";
import { isTextbook, type SettingsOptions, settingsOf } from "../../train/options.js";
import { Sampler, sampleSize, tuningRows } from "../../train/tune/sample.js";
import { tune } from "../../train/tune/tune.js";
import type { ArrowTable } from "./arrow.js";
import { type ColumnsOf, Frame, labelTypeOf } from "./data.js";
import { type Explanation, type Label, Namer, type Prediction, type PredictionColumns } from "./results.js";
import { RowReader } from "./row.js";

/** A row as a model takes it: any cell may be left out, which makes it a missing value. */
export type Input<Row> = { readonly [Name in keyof Row]?: Row[Name] | null };

/** The label can be null only if the decision may abstain. */
type Chosen<L, D> = D extends { abstain: number } ? L | null : L;

export interface BatchOptions {
  /** The column of labels. By default the model's target, or else the only column that is not a feature. */
  target?: string;
  weight?: string;
  seed?: number;
}

const FIRST = Int32Array.of(0);

interface Compiled<L extends Label> {
  classifier: Classifier;
  namer: Namer<L>;
}

/** A Naive Bayes model. Make one with `fit`, `naiveBayes`, `fromCounts` or `loadModel`. */
export class Model<Row extends object = Record<string, unknown>, L extends Label = string> {
  /** @internal */
  readonly state: ModelState;
  private readonly made: readonly Note[];
  private readonly reader: RowReader;
  private ready: Compiled<L> | undefined;

  /** @internal */
  constructor(state: ModelState, notes: readonly Note[] = []) {
    this.state = state;
    this.made = notes;
    this.reader = new RowReader(state.reading.features);
  }

  /** In code-point order of their names. */
  get classes(): readonly L[] {
    return new Namer<L>(this.state.counts.classes, this.state.labelType).labels;
  }

  get features(): { name: keyof Row & string; kind: Kind }[] {
    return this.state.counts.features.map(({ name, spec }) => ({ name: name as keyof Row & string, kind: spec.kind }));
  }

  get tuned(): boolean {
    return this.state.tuning !== undefined;
  }

  /** What was left out or assumed in training, and whether a vocabulary has been pruned. */
  get notes(): readonly Note[] {
    return [...this.made.filter(({ code }) => code !== "vocabulary-pruned"), ...countingNotes(this.state.counts, 0)];
  }

  predict<D extends Decision = object>(row: Input<Row>, decision?: D): Prediction<Chosen<L, D>> {
    const posteriors = this.posteriors(this.reader.read(row));
    return this.compiled.namer.row(posteriors, this.choose(posteriors, decision), 0) as never;
  }

  /** Rows give an array of predictions. Columns and Arrow tables give columns, with no object made for a row. */
  predictMany<D extends Decision = object>(rows: readonly Input<Row>[], decision?: D): Prediction<Chosen<L, D>>[];
  predictMany<D extends Decision = object>(
    columns: ColumnsOf<Input<Row>> | ArrowTable,
    decision?: D,
  ): PredictionColumns<Chosen<L, D>>;
  predictMany(data: object, decision?: Decision): unknown {
    const posteriors = this.posteriors(new Frame(data).block(this.state.reading.features));
    const choices = this.choose(posteriors, decision);
    const { namer } = this.compiled;
    if (!Array.isArray(data)) return namer.columns(posteriors, choices);
    return range(data.length).map((row) => namer.row(posteriors, choices, row));
  }

  explain(row: Input<Row>): Explanation<L> {
    return this.compiled.namer.explanation(explain(this.compiled.classifier, this.blockOf(row)));
  }

  /** What each feature has counted. Arrays run over `classes`. */
  describe(): ({ name: string; kind: Kind } & Description)[] {
    const { contexts, counts } = this.compiled.classifier;
    return counts.features.map((feature, j) => ({
      name: feature.name,
      kind: feature.spec.kind,
      ...feature.describe(contexts[j]),
    }));
  }

  learn(row: Input<Row>, label: L, weight = 1): this {
    if (this.state.counts.classes.length === 0) this.state.labelType = labelTypeOf(label);
    return this.change(this.labelled(row, label, weight), 1);
  }

  /** Takes back a row that was learned. If any count would go below zero, it throws and changes nothing. */
  unlearn(row: Input<Row>, label: L, weight = 1): this {
    return this.change(this.labelled(row, label, weight), -1);
  }

  learnMany(data: object, options: BatchOptions = {}): this {
    return this.change(this.batch(data, options), 1);
  }

  unlearnMany(data: object, options: BatchOptions = {}): this {
    return this.change(this.batch(data, options), -1);
  }

  /** Adds another model's counts to this one's. Settings and fitted weights stay as they are here. */
  merge(other: Model<Row, L>): this {
    const { counts } = this.state;
    counts.checkLike(other.state.counts);
    if (counts.classes.length === 0) this.state.labelType = other.state.labelType;
    counts.add(other === this ? counts.copy() : other.state.counts);
    this.ready = undefined;
    return this;
  }

  /** Fits the weights, to rows that the model has learned or to fresh ones. It adds nothing to the counts. */
  tune(data: object, options: BatchOptions = {}): this {
    const { counts, settings } = this.state;
    const sampler = new Sampler(sampleSize(counts.features.length), options.seed ?? 1);
    sampler.add(this.batch(data, options));
    const sample = sampler.finish();
    if (!sample || counts.classes.length === 0) throw error("nothing-to-tune", { classes: counts.classes });
    this.state.tuning = tune(counts, settings, tuningRows(sample));
    this.ready = undefined;
    return this;
  }

  /** A copy with other settings, which needs no data. Any but `prior` also drops the fitted weights. */
  with(options: SettingsOptions & { textbook?: boolean }): Model<Row, L> {
    const { counts, settings, tuning } = this.state;
    return new Model({
      ...this.state,
      counts: counts.copy(),
      settings: settingsOf(options, settings),
      tuning: isTextbook(options) ? undefined : tuning,
    });
  }

  toJSON(): ModelFile {
    return saveState(this.state);
  }

  /** @internal */
  get compiled(): Compiled<L> {
    const { counts, settings, tuning, labelType } = this.state;
    this.ready ??= {
      classifier: new Classifier(counts, settings, tuning),
      namer: new Namer(counts.classes, labelType),
    };
    return this.ready;
  }

  /** @internal */
  blockOf(row: Input<Row>): Block {
    return this.reader.read(row);
  }

  private posteriors(block: Block): Posteriors {
    const posteriors = this.compiled.classifier.predict(block);
    checkPossible(posteriors);
    return posteriors;
  }

  private choose(posteriors: Posteriors, decision: Decision | undefined): Int32Array {
    return decision ? deciderFor(this.compiled.classifier, decision)(posteriors) : posteriors.best;
  }

  private labelled(row: Input<Row>, label: L, weight: number): Labelled {
    const { target } = this.state.reading;
    const name = new CellReader(target).string(label);
    if (name === null) throw error("no-rows", { column: target.name });
    if (!(weight > 0 && weight < 1e18)) throw error("bad-weight", { column: "", value: weight });
    return {
      length: 1,
      columns: this.reader.read(row).columns,
      labels: { codes: FIRST, levels: [name] },
      weights: weight === 1 ? undefined : Float64Array.of(weight),
    };
  }

  /** @internal */
  batch(data: object, options: BatchOptions): Labelled {
    const frame = new Frame(data);
    const { features, target } = this.state.reading;
    const others = frame.names.filter(
      (name) => name !== options.weight && !features.some((rule) => rule.name === name),
    );
    const name = options.target ?? (others.length === 1 ? others[0] : target.name);
    if (frame.length > 0 && !others.includes(name)) throw error("option-target-needed", { columns: frame.names });
    if (this.state.counts.classes.length === 0) this.state.labelType = frame.labelType(name);
    const weight = options.weight === undefined ? undefined : ({ name: options.weight, type: "number" } as const);
    const reading = { features, target: { ...target, name }, weight };
    return new Labeller(reading).label(frame.block(rulesOf(reading)));
  }

  private change(block: Labelled, sign: 1 | -1): this {
    const { counts } = this.state;
    this.ready = undefined;
    const into = sign > 0 ? counts : counts.blank();
    into.count(block);
    if (sign < 0) counts.subtract(into);
    return this;
  }
}
