/** Using models on files. */
import type { Writable } from "node:stream";
import { error } from "../../i18n/en/files.js";
import type { Note } from "../../i18n/problem.js";
import type { Block } from "../../model/block.js";
import { type Decision, decisionOf } from "../../model/decide.js";
import { checkNumber } from "../../model/options.js";
import { checkPossible } from "../../model/predictor.js";
import { withSource } from "../../sources/open.js";
import type { SourceOptions } from "../../sources/source.js";
import { type Layout, outputColumns, type Predicted } from "../../table/output.js";
import type { Table } from "../../table/table.js";
import { keptColumns, predictTable, rowOfTable, typedCase } from "../../train/predict.js";
import type { Model } from "../library/model.js";
import { type AnyModel, checkNotInput, modelOf } from "./files.js";
import { formatOf, writePredictions } from "./predictions.js";

/** DATA as `train` takes it, or one case as `{ column: cell }`. */
export type Cases = string | Readonly<Record<string, string>>;

export interface PredictOptions extends SourceOptions, Decision {
  /** A file, whose extension gives the format, or a stream. */
  output: string | Writable;
  /** JSON Lines rather than CSV, where no extension decides. */
  json?: boolean;
  /** Columns to copy into the output. */
  keep?: readonly string[];
  /** Write only this many of the most probable classes. */
  top?: number;
  /** Throw, and write nothing, if the data has drifted from the training data. */
  strict?: boolean;
}

function withTable<T>(
  { state }: Model,
  cases: Cases,
  options: SourceOptions,
  use: (table: Table) => Promise<T>,
): Promise<T> {
  if (typeof cases !== "string") return use(typedCase(state, Object.entries(cases), options));
  return withSource(cases, options, { model: state, look: "glance", everyRow: true }, use);
}

export function checkKept(kept: readonly string[], classes: readonly string[], layout?: Layout): void {
  const inJson = ["probabilities", "noEvidence", ...(layout?.top ? ["top"] : [])];
  const taken = [...inJson, ...outputColumns(classes, layout).map(({ name }) => name)];
  const column = kept.find((name) => taken.includes(name));
  if (column !== undefined) throw error("option-name-taken", { column });
}

/** Writes exactly one row for each row of the data, in order. */
export async function predict(
  given: AnyModel | string,
  cases: Cases,
  options: PredictOptions,
): Promise<{ rows: number; notes: Note[] }> {
  const { output, top, strict } = options;
  const format = formatOf(output, options.json ?? false);
  checkNumber("top", top ?? 1, 1, Number.MAX_SAFE_INTEGER, true);
  if (typeof output === "string") await checkNotInput(output, [given, cases]);
  const model = await modelOf(given);
  const { classifier } = model.compiled;
  const { classes } = classifier;
  const layout = {
    top: top && Math.min(top, classes.length),
    familiarity: decisionOf(model.state.decision, options).familiar !== undefined,
  };
  const texts = model.state.reading.features.some(({ type }) => type === "text");
  const score =
    texts && typeof given === "string" && typeof cases === "string"
      ? await (await import("./score-away.js")).sharedScoring(model, given, cases)
      : undefined;
  return withTable(model, cases, options, async (table) => {
    const kept = keptColumns(table.preview, options.keep);
    checkKept(kept, classes, layout);
    const notes: Note[] = [];
    let rows = 0;
    async function* counted(): AsyncGenerator<Predicted> {
      for await (const block of predictTable(model.state, classifier, table, kept, options, notes, score)) {
        // A case that was typed in has no other rows to go on to.
        if (typeof cases !== "string") checkPossible(block.posteriors);
        rows += block.posteriors.length;
        yield block;
      }
    }
    await writePredictions(counted(), { classes, kept, ...layout }, output, format, strict);
    return { rows, notes: [...table.notes, ...notes] };
  });
}

/** One row of the data, counting from 1, as the model reads it. */
export function caseOf(model: Model, cases: Cases, options: SourceOptions & { row?: number }): Promise<Block> {
  const { row: wanted = 1 } = options;
  checkNumber("row", wanted, 1, Number.MAX_SAFE_INTEGER, true);
  return withTable(model, cases, options, async (table) => {
    const found = await rowOfTable(model.state, table, wanted);
    if (typeof found === "number") throw error("row-not-found", { file: table.preview.name, wanted, rows: found });
    return found;
  });
}
