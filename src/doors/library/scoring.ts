/** The part of a model that only reads: all that `ingenuo/score` has, and what a full model builds on. */
import type { Block } from "../../model/block.js";
import { Classifier } from "../../model/classifier.js";
import { isJoint } from "../../model/counts.js";
import { type Decision, deciderFor, decisionOf } from "../../model/decide.js";
import { explain } from "../../model/explain.js";
import { parseModel } from "../../model/json.js";
import type { JointKind, Kind } from "../../model/kinds.js";
import { loadState } from "../../model/load.js";
import type { Posteriors } from "../../model/loops/buffer.js";
import { checkPossible } from "../../model/predictor.js";
import type { ModelState } from "../../model/state.js";
import { datesWritten } from "../../table/dates.js";
import { type Code, pluginsFrom } from "./features.js";
import { type Explanation, type Label, Namer, type Prediction, type Ranked } from "./results.js";
import { RowReader } from "./row.js";

/** A row as a model takes it: any cell may be left out, which makes it a missing value. */
export type Input<Row> = { readonly [Name in keyof Row]?: Row[Name] | null };

/** A model whose one feature is text also takes the text itself. */
export type Case<Row> = Input<Row> | string;

export interface PredictOptions extends Decision {
  /** Also list this many of the most probable classes, in order. */
  top?: number;
}

/** The label can be null only if the decision may abstain. */
export type Chosen<L, D> = D extends { abstain: number } | { familiar: number } ? L | null : L;

export type Predicted<L extends Label, D> = Prediction<Chosen<L, D>> &
  (D extends { top: number } ? { top: Ranked<L>[] } : unknown);

interface Ready<L extends Label> {
  classifier: Classifier;
  namer: Namer<L>;
}

export function stateOf(json: unknown, code: Code): ModelState {
  return loadState(typeof json === "string" ? parseModel(json) : json, pluginsFrom(code));
}

export class ScoringModel<Row extends object = Record<string, unknown>, L extends Label = string> {
  /** @internal */
  readonly state: ModelState;
  /** @internal */
  protected readonly reader: RowReader;
  /** @internal */
  protected ready: Ready<L> | undefined;

  /** @internal */
  constructor(state: ModelState) {
    this.state = state;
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

  predict<D extends PredictOptions = object>(row: Case<Row>, options?: D): Predicted<L, D> {
    const posteriors = this.posteriors(this.reader.read(row));
    return this.compiled.namer.row(posteriors, this.choose(posteriors, options), 0, options?.top) as never;
  }

  explain(row: Case<Row>, decision?: Decision): Explanation<L> {
    const { classifier, namer } = this.compiled;
    return namer.explanation(explain(classifier, this.reader.read(row), decisionOf(this.state.decision, decision)));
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
  protected posteriors(block: Block): Posteriors {
    const posteriors = this.compiled.classifier.predict(block);
    checkPossible(posteriors);
    return posteriors;
  }

  /** @internal */
  protected choose(posteriors: Posteriors, decision: Decision | undefined): Int32Array {
    const saved = this.state.decision;
    if (!saved && !decision) return posteriors.best;
    return deciderFor(this.compiled.classifier, decisionOf(saved, decision))(posteriors);
  }
}
