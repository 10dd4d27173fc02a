import { error } from "../../i18n/en/model.js";
import type { Note } from "../../i18n/problem.js";
import { range } from "../../math/arrays.js";
import type { Block, Labelled } from "../../model/block.js";
import { withDecision } from "../../model/classifier.js";
import type { Decision } from "../../model/decide.js";
import type { Description } from "../../model/description.js";
import type { JointKind, Kind } from "../../model/kinds.js";
import { type ModelFile, saveState } from "../../model/save.js";
import type { ModelState } from "../../model/state.js";
import { CellReader } from "../../table/cells.js";
import { countingNotes } from "../../train/count.js";
import { Drift } from "../../train/drift.js";
import { isTextbook, type SettingsOptions, settingsOf, type UpdateOptions } from "../../train/options.js";
import { runNow } from "../../train/passes.js";
import { learning, learnRow, mergeInto, retuning, withoutJointTerms } from "../../train/update.js";
import type { ArrowTable } from "./arrow.js";
import { type ColumnsOf, Frame, labelTypeOf } from "./data.js";
import type { Label, PredictionColumns } from "./results.js";
import { cellIn } from "./row.js";
import { type Case, type Chosen, type Input, type Predicted, type PredictOptions, ScoringModel } from "./scoring.js";

export interface BatchOptions extends UpdateOptions {
  /** The column of labels. By default the model's target, or else the only column that is not a feature. */
  target?: string;
}

type Strict = Pick<UpdateOptions, "strict">;

const FIRST = Int32Array.of(0);

/** A Naive Bayes model. Make one with `fit`, `naiveBayes`, `fromCounts` or `loadModel`. */
export class Model<Row extends object = Record<string, unknown>, L extends Label = string> extends ScoringModel<
  Row,
  L
> {
  private made: readonly Note[];

  /** @internal */
  constructor(state: ModelState, notes: readonly Note[] = []) {
    super(state);
    this.made = notes;
  }

  /** What was left out or assumed in training, how the last batch that was learned had drifted, and whether a vocabulary has been pruned. */
  get notes(): readonly Note[] {
    return [...this.made.filter(({ code }) => code !== "vocabulary-pruned"), ...countingNotes(this.state.counts, 0)];
  }

  /** Rows give an array of predictions. Columns and Arrow tables give columns, with no object made for a row. */
  predictMany<D extends PredictOptions & Strict = object>(rows: readonly Case<Row>[], decision?: D): Predicted<L, D>[];
  predictMany<D extends Decision & Strict = object>(
    columns: ColumnsOf<Input<Row>> | ArrowTable,
    decision?: D,
  ): PredictionColumns<Chosen<L, D>>;
  predictMany(data: object, decision?: PredictOptions & Strict): unknown {
    const rows = Array.isArray(data) && typeof data[0] === "string" && data.map((text) => this.reader.rowOf(text));
    const [block] = new Frame(rows || data).blocks(this.state.reading.features);
    const posteriors = this.posteriors(block);
    if (decision?.strict) this.shiftsIn(block, true);
    const choices = this.choose(posteriors, decision);
    const { namer } = this.compiled;
    if (!Array.isArray(data)) return namer.columns(posteriors, choices);
    return range(data.length).map((row) => namer.row(posteriors, choices, row, decision?.top));
  }

  /** A note for each column that matters, and in which these rows are far from those that were learned. */
  drift(data: object): Note[] {
    return this.shiftsIn(new Frame(data).blocks(this.state.reading.features)[0], false);
  }

  /** What each feature, and then each joint term, has counted. Arrays run over `classes`. */
  describe(): ({ name: string; kind: Kind | JointKind } & Description)[] {
    const { contexts, counts } = this.compiled.classifier;
    return counts.features.map((feature, j) => ({
      name: feature.name,
      kind: feature.spec.kind as Kind | JointKind,
      ...feature.describe(contexts[j]),
    }));
  }

  learn(row: Case<Row>, label: L, weight = 1): this {
    if (this.state.counts.classes.length === 0) this.state.labelType = labelTypeOf(label);
    return this.changeByRow(this.labelled(row, label, weight), 1);
  }

  /** Takes back a row that was learned. If any count would go below zero, it throws and changes nothing. */
  unlearn(row: Case<Row>, label: L, weight = 1): this {
    return this.changeByRow(this.labelled(row, label, weight), -1);
  }

  learnMany(data: object, options: BatchOptions = {}): this {
    return this.changeByRows(data, options, 1);
  }

  unlearnMany(data: object, options: BatchOptions = {}): this {
    return this.changeByRows(data, options, -1);
  }

  /** Adds another model's counts to this one's. Settings and fitted weights stay as they are here. */
  merge(other: Model<Row, L>): this {
    this.ready = undefined;
    this.made = [...this.made, ...mergeInto(this.state, other.state)];
    return this;
  }

  /** Fits the weights, to rows that the model has learned or to fresh ones. It adds nothing to the counts. */
  tune(data: object, options: BatchOptions = {}): this {
    const [frame, own] = this.batch(data, options);
    const { classes } = this.state.counts;
    if (frame.length === 0 || classes.length === 0) throw error("nothing-to-tune", { classes });
    runNow(retuning(this.state, frame, own))(this.state);
    this.ready = undefined;
    return this;
  }

  /** A copy with other settings, which needs no data. Any but `prior`, `independent` and a decision also drops the fitted weights. */
  with(options: SettingsOptions & Decision & { textbook?: boolean; independent?: boolean }): Model<Row, L> {
    const textbook = isTextbook(options);
    const state = textbook || options.independent ? withoutJointTerms(this.state) : this.state;
    const [settings, tuning] = [settingsOf(options, state.settings), textbook ? undefined : state.tuning];
    const independent = (options.independent ?? state.independent) || undefined;
    return new Model(withDecision({ ...state, counts: state.counts.copy(), settings, tuning, independent }, options));
  }

  toJSON(): ModelFile {
    return saveState(this.state);
  }

  /** @internal */
  blockOf(row: Case<Row>): Block {
    return this.reader.read(row);
  }

  private shiftsIn(block: Block, strict: boolean): Note[] {
    const drift = new Drift(this.state);
    drift.see(block);
    return drift.notes(strict);
  }

  /** Rows under other names would be learned as rows of missing values, and only shift the prior. */
  private checkHasFeature(rows: readonly object[]): void {
    const { features } = this.state.reading;
    if (rows.some((row) => features.some(({ name }) => cellIn(row, name) !== undefined))) return;
    throw error("no-feature-given", { given: Object.keys(rows[0]), columns: features.map(({ name }) => name) });
  }

  private labelled(row: Case<Row>, label: L, weight: number): Labelled {
    const { target } = this.state.reading;
    const name = new CellReader(target).string(label);
    if (name === null) throw error("no-rows", { column: target.name });
    if (!(weight > 0 && weight < 1e18)) throw error("bad-weight", { column: "", value: weight });
    this.checkHasFeature([this.reader.rowOf(row)]);
    return {
      length: 1,
      columns: this.reader.read(row).columns,
      labels: { codes: FIRST, levels: [name] },
      weights: weight === 1 ? undefined : Float64Array.of(weight),
      positions: 0,
    };
  }

  /** @internal */
  batch(data: object, options: BatchOptions): [Frame, BatchOptions & { target: string }] {
    const { features, target, weight } = this.state.reading;
    const inputs = features.map(({ name }) => name);
    const frame = new Frame(data, inputs);
    const others = frame.names.filter((name) => name !== (options.weight ?? weight?.name) && !inputs.includes(name));
    const name = options.target ?? (others.length === 1 ? others[0] : target.name);
    if (frame.length > 0 && !others.includes(name)) throw error("option-target-needed", { columns: frame.names });
    return [frame, { ...options, target: name }];
  }

  private changeByRow(row: Labelled, sign: 1 | -1): this {
    this.ready = undefined;
    learnRow(this.state, row, sign);
    return this;
  }

  private changeByRows(data: object, options: BatchOptions, sign: 1 | -1): this {
    const [frame, own] = this.batch(data, options);
    if (frame.length === 0) return this;
    if (Array.isArray(data)) this.checkHasFeature(data);
    const change = runNow(learning(this.state, frame, sign, own));
    if (this.state.counts.classes.length === 0) this.state.labelType = frame.labelType(own.target);
    this.ready = undefined;
    const drifted = ({ code }: Note): boolean => code.startsWith("drift-");
    this.made = [...this.made.filter((note) => !drifted(note)), ...change(this.state).filter(drifted)];
    return this;
  }
}
