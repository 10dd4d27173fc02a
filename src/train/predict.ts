/** Predicting a table's rows with a model. */
import { error } from "../i18n/en/model.js";
import { type Block, type Columns, pick } from "../model/block.js";
import type { Classifier } from "../model/classifier.js";
import { type Decision, deciderFor } from "../model/decide.js";
import { checkPossible } from "../model/predictor.js";
import type { ModelState } from "../model/state.js";
import type { MemoryTable } from "../table/memory-table.js";
import { columnFinder } from "../table/names.js";
import type { Predicted } from "../table/output.js";
import { tableOfCells } from "../table/read.js";
import { RuleMaker } from "../table/rules.js";
import { type CellOptions, type Preview, PreviewRevised, type Table } from "../table/table.js";
import { fittedFeatures } from "./plan-like.js";

/** A whole table in memory is still predicted and written a part at a time. */
const BLOCK_ROWS = 16_384;

/** The columns to pass through, as the table names them. Rows of a folder always say which file they are. */
export function keptColumns(preview: Preview, keep: readonly string[] = []): string[] {
  const indices = [...(preview.origin ? [preview.origin] : []), ...keep].flatMap(new RuleMaker(preview).indicesOf);
  return [...new Set(indices)].map((j) => preview.columns[j].name);
}

export async function* predictTable(
  state: ModelState,
  classifier: Classifier,
  table: Table,
  kept: readonly string[],
  decision: Decision,
): AsyncGenerator<Predicted> {
  const decide = deciderFor(classifier, decision);
  const inputs = state.reading.features.length;
  let done = 0;
  for await (const whole of blocksOf(state, table, kept)) {
    for (let from = 0; from < whole.length; from += BLOCK_ROWS) {
      const block =
        whole.length <= BLOCK_ROWS ? whole : sliceOf(whole, from, Math.min(BLOCK_ROWS, whole.length - from));
      const posteriors = classifier.predict(block);
      checkPossible(posteriors, (row) => done + row);
      done += block.length;
      yield {
        posteriors,
        choices: decide(posteriors),
        kept: block.columns.slice(inputs) as Columns["text"][],
      };
    }
  }
}

/** Predictions cannot be taken back. So if the table revises its preview, they go on from where they were. */
async function* blocksOf(state: ModelState, table: Table, kept: readonly string[]): AsyncGenerator<Block> {
  for (let done = 0; ; ) {
    const maker = new RuleMaker(table.preview);
    const features = fittedFeatures(state, maker);
    try {
      let skip = done;
      for await (const block of table.blocks([...features, ...kept.map((name) => ({ name, type: "text" as const }))])) {
        const from = Math.min(skip, block.length);
        [skip, done] = [skip - from, done + block.length - from];
        if (from < block.length) yield from === 0 ? block : sliceOf(block, from, block.length - from);
      }
      return;
    } catch (failure) {
      if (!(failure instanceof PreviewRevised)) throw failure;
      for (const [j, { name, decimal = "." }] of fittedFeatures(state, new RuleMaker(table.preview)).entries()) {
        const { doubtful: value } = maker.profile(maker.indexOf(name));
        if (done > 0 && value && decimal !== (features[j].decimal ?? "."))
          throw error("doubtful-decimal", { file: table.preview.name, column: name, value });
      }
    }
  }
}

function sliceOf({ columns }: Block, from: number, length: number): Block {
  const rows = Array.from({ length }, (_, i) => from + i);
  return { length, columns: columns.map((column) => pick(column, rows)) };
}

/** One row of a table, counting from 1, as the model reads it. Past the end it gives the number of rows. */
export async function rowOfTable(state: ModelState, table: Table, wanted: number): Promise<Block | number> {
  let rows = 0;
  for await (const block of table.blocks(fittedFeatures(state, new RuleMaker(table.preview)))) {
    if (wanted <= rows + block.length) return sliceOf(block, wanted - rows - 1, 1);
    rows += block.length;
  }
  return rows;
}

/** A case that a person has typed in. Features that it does not name are missing. */
export function typedCase(
  { reading }: ModelState,
  cells: Iterable<readonly [string, string]>,
  options: CellOptions,
): MemoryTable {
  const names = reading.features.map(({ name }) => name);
  const [find, all] = [columnFinder(names), new Map(names.map((name) => [name, ""]))];
  for (const [name, cell] of cells) all.set(names[find(name)], cell);
  return tableOfCells(all, options);
}
