/** Making and changing models from files. */
import { error } from "../../i18n/en/model.js";
import { error as tableError } from "../../i18n/en/table.js";
import type { Note } from "../../i18n/problem.js";
import { checkCompiles, withDecision } from "../../model/classifier.js";
import type { Decision } from "../../model/decide.js";
import type { ModelState } from "../../model/state.js";
import { inputAt } from "../../sources/input.js";
import { inMemory, withSource } from "../../sources/open.js";
import type { Look, OpenSource, SourceOptions } from "../../sources/source.js";
import { Scratch } from "../../sources/temporary.js";
import { runShared } from "../../sources/threads.js";
import { clean, DEFAULT_MISSING } from "../../table/cells.js";
import { readFrequencies } from "../../table/frequencies.js";
import { fromFrequencies } from "../../train/from-frequencies.js";
import { withLabel } from "../../train/one-label.js";
import { isTextbook, type SettingsOptions, type TrainOptions, type UpdateOptions } from "../../train/options.js";
import { train as trainOn } from "../../train/train.js";
import { learning, retuning } from "../../train/update.js";
import { type Code, type TextSettings, textOptions } from "../library/features.js";
import { Model } from "../library/model.js";
import { type AnyModel, modelOf } from "./files.js";
import { Batch } from "./messages.js";
import { openForUpdate } from "./model-file.js";

export interface FileTrainOptions extends Omit<TrainOptions, "text">, Omit<SourceOptions, "progress"> {
  text?: TextSettings;
  /** Count into the features, cut points and weights of this model, so that the two can be merged. */
  like?: AnyModel | string;
}

export interface LearnOptions extends UpdateOptions, Omit<SourceOptions, "progress">, Code {
  /** The class of every row or message, for data that has no labels. */
  class?: string;
}

export interface Updated {
  model: Model;
  notes: Note[];
}

/** The options that a finished model has already settled. */
export const SHAPING = [
  "textbook",
  "independent",
  "laplace",
  "floor",
  "smoothing",
  "variance",
  "prior",
  "features",
  "bins",
  "use",
  "ignore",
] as const;

export async function resolved(options: FileTrainOptions): Promise<{ training: TrainOptions; like?: ModelState }> {
  const like = options.like === undefined ? undefined : (await modelOf(options.like)).state;
  const clash = like && SHAPING.find((name) => options[name] !== undefined && !(name === "textbook" && !like.tuning));
  if (clash) throw error("option-conflict", { options: ["like", clash] });
  return { training: { ...options, text: textOptions(options.text ?? {}) }, like };
}

/** DATA is a file, a glob, a folder, `-` for standard input, or a `trino://` address. */
export async function train(data: string, options: FileTrainOptions = {}): Promise<Model> {
  const { training, like } = await resolved(options);
  const look = like ? "glance" : isTextbook(training) ? "preview" : "sample";
  return withSource(data, options, { model: like, look }, async (source) => {
    const { documents, preview } = source;
    const batch = documents && (await Batch.of(documents, preview.name));
    const { state, notes } = await runShared(
      trainOn(batch ? documents.labelled(batch.labels) : source, training, like),
    );
    return new Model(state, [...notes, ...(batch?.record(state) ?? [])]);
  });
}

/** A textbook model from a file with the header `attribute,value,CLASS,CLASS…`. */
export async function trainFromCounts(
  file: string,
  options: SettingsOptions & SourceOptions & Decision & { target?: string } = {},
): Promise<Model> {
  const scratch = new Scratch();
  try {
    const table = await inMemory(await inputAt(file, scratch), { header: true, ...options }, 100_000_000);
    if (!table) throw tableError("bad-frequency-table", { file });
    const { state, notes } = fromFrequencies(readFrequencies(table), options, DEFAULT_MISSING);
    return new Model(withDecision(state, options), [...table.notes, ...notes]);
  } finally {
    scratch.remove();
  }
}

type Prepare = (state: ModelState, source: OpenSource) => Promise<(current: ModelState) => Note[] | Promise<Note[]>>;

async function update(
  file: string,
  data: string,
  options: LearnOptions,
  look: Look,
  prepare: Prepare,
): Promise<Updated> {
  const { class: label } = options;
  if (label !== undefined && (options.target !== undefined || clean(label) === ""))
    throw error("option-conflict", { options: ["class", "target"] });
  const { state: model, commit } = await openForUpdate(file, options);
  return withSource(data, options, { model, look, label }, async (source) => {
    const change = await prepare(model, source);
    return commit(async (current) => {
      const notes = await change(current);
      if (current.counts.classes.length > 0) checkCompiles(current);
      return { model: new Model(current), notes };
    });
  });
}

function shift(file: string, data: string, options: LearnOptions, sign: 1 | -1): Promise<Updated> {
  const { class: label } = options;
  return update(file, data, options, "glance", async (state, source) => {
    const { documents, preview } = source;
    if (!documents) {
      const rows = label === undefined ? source : withLabel(source, state.reading.target.name, clean(label));
      return runShared(learning(state, rows, sign, options));
    }
    // Which messages are new depends on what the model has become, so they are counted under the lock.
    const batch = await Batch.of(documents, preview.name, label);
    return (current) => (sign > 0 ? batch.learn(current, options) : batch.unlearn(current, options));
  });
}

/** Adds the data to the model in `file`, in place. Updates made at the same time lose nothing. */
export function learn(file: string, data: string, options: LearnOptions = {}): Promise<Updated> {
  return shift(file, data, options, 1);
}

/** Takes the data back out of the model in `file`, or throws and leaves it as it was. */
export function unlearn(file: string, data: string, options: LearnOptions = {}): Promise<Updated> {
  return shift(file, data, options, -1);
}

/** Refits the weights of the model in `file`. It adds nothing to the counts. */
export function tune(file: string, data: string, options: Omit<LearnOptions, "class"> = {}): Promise<Updated> {
  return update(file, data, options, "sample", async (state, source) => {
    const { documents, preview } = source;
    const rows = documents ? documents.labelled((await Batch.of(documents, preview.name)).labels) : source;
    return runShared(retuning(state, rows, options));
  });
}

/** The sum of the models' counts, with the first one's settings and weights. None of them is changed. */
export async function merge(models: readonly (AnyModel | string)[]): Promise<Model> {
  if (models.length === 0) throw error("nothing-learned", {});
  const merged = (await modelOf(models[0])).with({});
  for (const each of models.slice(1)) merged.merge(await modelOf(each));
  checkCompiles(merged.state);
  return merged;
}
