/** The ways to make a model. */
import { error } from "../../i18n/en/model.js";
import { checkComplement, withDecision } from "../../model/classifier.js";
import { Counts } from "../../model/counts.js";
import type { Decision } from "../../model/decide.js";
import type { SampledColumn } from "../../model/feature.js";
import type { FrequencyTable } from "../../table/frequencies.js";
import { fromFrequencies } from "../../train/from-frequencies.js";
import { type Request, type SettingsOptions, settingsOf, type TrainOptions } from "../../train/options.js";
import { runNow } from "../../train/passes.js";
import { completed, inputOf, pluginsOf } from "../../train/plan.js";
import { specOf } from "../../train/specs.js";
import { train } from "../../train/train.js";
import type { ArrowTable } from "./arrow.js";
import { type ColumnsOf, Frame } from "./data.js";
import { type Code, type RowOf, type TextSettings, textOptions } from "./features.js";
import { Model } from "./model.js";
import type { Label } from "./results.js";
import { stateOf } from "./scoring.js";

export interface FitOptions<Name extends string = string, Target extends Name = Name>
  extends Omit<TrainOptions<Name>, "text"> {
  target: Target;
  /** Options for every text column. */
  text?: TextSettings;
}

type Names<Row> = keyof Row & string;
type Fitted<Row, Target extends keyof Row> = Model<Omit<Row, Target>, Extract<Row[Target], Label>>;

export function trainOptionsOf<Options extends { text?: TextSettings }>(
  options: Options,
): Omit<Options, "text"> & Pick<TrainOptions, "text"> {
  return { ...options, text: textOptions(options?.text ?? {}) };
}

/** Trains on rows, on columns or on an Arrow table. Kinds are inferred, and the model is tuned unless `textbook`. */
export function fit(table: ArrowTable, options: FitOptions): Model<Record<string, unknown>, Label>;
export function fit<Row extends object, Target extends Names<Row>>(
  rows: readonly Row[],
  options: FitOptions<Names<Row>, Target>,
): Fitted<Row, Target>;
export function fit<Row extends object, Target extends Names<Row>>(
  columns: ColumnsOf<Row>,
  options: FitOptions<Names<Row>, Target>,
): Fitted<Row, Target>;
export function fit(data: object, options: FitOptions): Model<object, Label> {
  const frame = new Frame(data);
  if (frame.length === 0) throw error("no-rows", { column: String(options?.target) });
  const { state, notes } = runNow(train(frame, trainOptionsOf(options)));
  return new Model({ ...state, labelType: frame.labelType(state.reading.target.name) }, notes);
}

/** A model that has learned nothing yet. It is a textbook model until it is tuned. */
export function naiveBayes<Features extends Record<string, Request>, L extends Label = string>(
  options: SettingsOptions & { features: Features; target?: string },
): Model<RowOf<Features>, L> {
  const entries = Object.entries(options?.features ?? {}).map(([name, asked]) => ({
    name,
    request: completed(asked, { tuned: false }),
  }));
  if (entries.length === 0) throw error("no-features", { leftOut: [] });
  const unsampled = (column: string): SampledColumn => ({
    distribution: () => ({ values: new Float64Array(0), weights: new Float64Array(0) }),
    edges() {
      throw error("option-edges-needed", { column });
    },
  });
  const specs = entries.map(({ name, request }) => ({ name, spec: specOf(request, unsampled(name)) }));
  const counts = new Counts(specs, pluginsOf(entries.map(({ request }) => request)));
  const settings = settingsOf(options);
  checkComplement(counts, settings);
  const features = entries.map(({ name, request }) => ({ name, type: inputOf(request) }));
  return new Model({
    reading: { features, target: { name: options.target ?? "class", type: "level" } },
    labelType: "string",
    counts,
    settings,
  });
}

/** A textbook model from a frequency table: `{ attribute: { value: { class: rows } } }`. */
export function fromCounts<Attribute extends string, L extends string>(
  table: FrequencyTable<Attribute, L>,
  options: SettingsOptions & Decision & { target?: string } = {},
): Model<Record<Attribute, string | number | boolean>, L> {
  const { state, notes } = fromFrequencies(table as FrequencyTable, options);
  return new Model(withDecision(state, options), notes);
}

/** Opens a model from its JSON, as text or parsed. A model with a stemmer or a custom tokeniser needs it in `code`. */
export function loadModel<Row extends object = Record<string, unknown>, L extends Label = string>(
  json: unknown,
  code: Code = {},
): Model<Row, L> {
  return new Model(stateOf(json, code));
}
