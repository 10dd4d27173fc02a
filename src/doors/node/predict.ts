/** Using models on files. */
import type { Writable } from "node:stream";
import { error, note } from "../../i18n/en/files.js";
import type { Note } from "../../i18n/problem.js";
import { sum } from "../../math/logs.js";
import type { Block } from "../../model/block.js";
import type { Decision } from "../../model/decide.js";
import { checkNumber } from "../../model/options.js";
import { withSource } from "../../sources/open.js";
import type { SourceOptions } from "../../sources/source.js";
import type { Predicted } from "../../table/output.js";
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

export function checkKept(kept: readonly string[], classes: readonly string[]): void {
  const column = kept.find((name) =>
    ["prediction", "probabilities", "noEvidence", ...classes.map((label) => `p_${label}`)].includes(name),
  );
  if (column !== undefined) throw error("option-name-taken", { column });
}

/** Writes exactly one row for each row of the data, in order. */
export async function predict(
  given: AnyModel | string,
  cases: Cases,
  options: PredictOptions,
): Promise<{ rows: number; notes: Note[] }> {
  const { output } = options;
  const format = formatOf(output, options.json ?? false);
  if (typeof output === "string") await checkNotInput(output, [given, cases]);
  const model = await modelOf(given);
  const { classifier } = model.compiled;
  return withTable(model, cases, options, async (table) => {
    const kept = keptColumns(table.preview, options.keep);
    checkKept(kept, classifier.classes);
    let [rows, uninformed] = [0, 0];
    async function* counted(): AsyncGenerator<Predicted> {
      for await (const block of predictTable(model.state, classifier, table, kept, options)) {
        rows += block.posteriors.length;
        uninformed += block.posteriors.length - sum(block.posteriors.informed);
        yield block;
      }
    }
    await writePredictions(counted(), { classes: classifier.classes, kept }, output, format);
    return {
      rows,
      notes: [...table.notes, ...(uninformed > 0 ? [note("rows-without-evidence", { rows: uninformed })] : [])],
    };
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
