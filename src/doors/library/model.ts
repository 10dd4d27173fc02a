import { error } from "../../i18n/en/model.js";
import type { Note } from "../../i18n/problem.js";
import { range } from "../../math/arrays.js";
import type { Block, Labelled } from "../../model/block.js";
import { Classifier, withDecision } from "../../model/classifier.js";
import { isJoint } from "../../model/counts.js";
import { type Decision, deciderFor, decisionOf } from "../../model/decide.js";
import type { Description } from "../../model/description.js";
import { explain } from "../../model/explain.js";
import type { JointKind, Kind } from "../../model/kinds.js";
import type { Posteriors } from "../../model/loops/buffer.js";
import { checkPossible } from "../../model/predictor.js";
import { type ModelFile, saveState } from "../../model/save.js";
import type { ModelState } from "../../model/state.js";
import { CellReader } from "../../table/cells.js";
import { datesWritten } from "../../table/dates.js";
import { countingNotes } from "../../train/count.js";
import { Drift } from "../../train/drift.js";
import { isTextbook, type SettingsOptions, settingsOf, type UpdateOptions } from "../../train/options.js";
import { runNow } from "../../train/passes.js";
import { learning, learnRow, mergeInto, retuning, withoutJointTerms } from "../../train/update.js";
import type { ArrowTable } from "./arrow.js";
import { type ColumnsOf, Frame, labelTypeOf } from "./data.js";
import { type Explanation, type Label, Namer, type Prediction, type PredictionColumns } from "./results.js";
import { RowReader } from "./row.js";

/** A row as a model takes it: any cell may be left out, which makes it a missing value. */
export type Input<Row> = { readonly [Name in keyof Row]?: Row[Name] | null };

/** The label can be null only if the decision may abstain. */
type Chosen<L, D> = D extends { abstain: number } ? L | null : L;

export interface BatchOptions extends UpdateOptions {
  /** The column of labels. By default the model's target, or else the only column that is not a feature. */
  target?: string;
}

type Strict = Pick<UpdateOptions, "strict">;

const FIRST = Int32Array.of(0);

interface Ready<L extends Label> {
  classifier: Classifier;
  namer: Namer<L>;
}

/** A Naive Bayes model. Make one with `fit`, `naiveBayes`, `fromCounts` or `loadModel`. */
export class Model<Row extends object = Record<string, unknown>, L extends Label = string> {
  /** @internal */
  readonly state: ModelState;
  private made: readonly Note[];
  private readonly reader: RowReader;
  private ready: Ready<L> | undefined;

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
    const { features } = this.state.counts.withoutJoint();
    return features.map(({ name, spec }) => ({ name: name as keyof Row & string, kind: spec.kind as Kind }));
  }

  /** The terms that read several columns together. */
  get joint(): { name: string; kind: JointKind; columns: (keyof Row & string)[] }[] {
    const terms = this.state.counts.features.filter(isJoint);
    return terms.map(({ name, spec, inputs }) => ({
      name,
      kind: spec.kind as JointKind,
      columns: [...inputs] as never,
    }));
  }

  get tuned(): boolean {
    return this.state.tuning !== undefined;
  }

  /** What was left out or assumed in training, how the last batch that was learned had drifted, and whether a vocabulary has been pruned. */
  get notes(): readonly Note[] {
    return [...this.made.filter(({ code }) => code !== "vocabulary-pruned"), ...countingNotes(this.state.counts, 0)];
  }

  predict<D extends Decision = object>(row: Input<Row>, decision?: D): Prediction<Chosen<L, D>> {
    const posteriors = this.posteriors(this.reader.read(row));
    return this.compiled.namer.row(posteriors, this.choose(posteriors, decision), 0) as never;
  }

  /** Rows give an array of predictions. Columns and Arrow tables give columns, with no object made for a row. */
  predictMany<D extends Decision & Strict = object>(
    rows: readonly Input<Row>[],
    decision?: D,
  ): Prediction<Chosen<L, D>>[];
  predictMany<D extends Decision & Strict = object>(
    columns: ColumnsOf<Input<Row>> | ArrowTable,
    decision?: D,
  ): PredictionColumns<Chosen<L, D>>;
  predictMany(data: object, decision?: Decision & Strict): unknown {
    const [block] = new Frame(data).blocks(this.state.reading.features);
    const posteriors = this.posteriors(block);
    if (decision?.strict) this.shiftsIn(block, true);
    const choices = this.choose(posteriors, decision);
    const { namer } = this.compiled;
    if (!Array.isArray(data)) return namer.columns(posteriors, choices);
    return range(data.length).map((row) => namer.row(posteriors, choices, row));
  }

  /** A note for each column that matters, and in which these rows are far from those that were learned. */
  drift(data: object): Note[] {
    return this.shiftsIn(new Frame(data).blocks(this.state.reading.features)[0], false);
  }

  explain(row: Input<Row>, decision?: Decision): Explanation<L> {
    const { classifier, namer } = this.compiled;
    return namer.explanation(explain(classifier, this.blockOf(row), decisionOf(this.state.decision, decision)));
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

  learn(row: Input<Row>, label: L, weight = 1): this {
    if (this.state.counts.classes.length === 0) this.state.labelType = labelTypeOf(label);
    return this.changeByRow(this.labelled(row, label, weight), 1);
  }

  /** Takes back a row that was learned. If any count would go below zero, it throws and changes nothing. */
  unlearn(row: Input<Row>, label: L, weight = 1): this {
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
    return new Model(withDecision({ ...state, counts: state.counts.copy(), settings, tuning }, options));
  }

  toJSON(): ModelFile {
    return saveState(this.state);
  }

  /** @internal */
  get compiled(): Ready<L> {
    const { counts, settings, tuning, labelType, reading } = this.state;
    this.ready ??= {
      classifier: new Classifier(counts, settings, tuning, datesWritten(reading)),
      namer: new Namer(counts.classes, labelType),
    };
    return this.ready;
  }

  /** @internal */
  blockOf(row: Input<Row>): Block {
    return this.reader.read(row);
  }

  private shiftsIn(block: Block, strict: boolean): Note[] {
    const drift = new Drift(this.state);
    drift.see(block);
    return drift.notes(strict);
  }

  private posteriors(block: Block): Posteriors {
    const posteriors = this.compiled.classifier.predict(block);
    checkPossible(posteriors);
    return posteriors;
  }

  private choose(posteriors: Posteriors, decision: Decision | undefined): Int32Array {
    const saved = this.state.decision;
    if (!saved && !decision) return posteriors.best;
    return deciderFor(this.compiled.classifier, decisionOf(saved, decision))(posteriors);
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
    const change = runNow(learning(this.state, frame, sign, own));
    if (this.state.counts.classes.length === 0) this.state.labelType = frame.labelType(own.target);
    this.ready = undefined;
    const drifted = ({ code }: Note): boolean => code.startsWith("drift-");
    this.made = [...this.made.filter((note) => !drifted(note)), ...change(this.state).filter(drifted)];
    return this;
  }
}
