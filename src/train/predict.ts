/** Predicting a table's rows with a model. */
import { note } from "../i18n/en/files.js";
import { error } from "../i18n/en/model.js";
import type { Note } from "../i18n/problem.js";
import { sum } from "../math/logs.js";
import { type Block, type Columns, pick } from "../model/block.js";
import type { Classifier } from "../model/classifier.js";
import { type Decision, deciderFor, decisionOf } from "../model/decide.js";
import type { Posteriors } from "../model/loops/buffer.js";
import type { ModelState } from "../model/state.js";
import type { MemoryTable } from "../table/memory-table.js";
import { columnFinder } from "../table/names.js";
import type { Predicted } from "../table/output.js";
import { tableOfCells } from "../table/read.js";
import { RuleMaker } from "../table/rules.js";
import { type CellOptions, type Preview, PreviewRevised, type Table } from "../table/table.js";
import { Drift } from "./drift.js";
import { fittedFeatures } from "./plan-like.js";

/** A whole table in memory is still predicted and written a part at a time. */
const BLOCK_ROWS = 16_384;

/** The columns to pass through, as the table names them. Rows of a folder always say which file they are. */
export function keptColumns(preview: Preview, keep: readonly string[] = []): string[] {
  const indices = [...(preview.origin ? [preview.origin] : []), ...keep].flatMap(new RuleMaker(preview).indicesOf);
  return [...new Set(indices)].map((j) => preview.columns[j].name);
}

/** Gives each block with its posteriors, in order. */
export type ScoreBlocks = (blocks: AsyncIterable<Block>) => AsyncIterable<readonly [Block, Posteriors]>;

function scoredBy(classifier: Classifier): ScoreBlocks {
  return async function* (blocks) {
    for await (const block of blocks) yield [block, classifier.predict(block)];
  };
}

async function* partsOf(blocks: AsyncIterable<Block>): AsyncGenerator<Block> {
  for await (const whole of blocks)
    for (let from = 0; from < whole.length; from += BLOCK_ROWS)
      yield whole.length <= BLOCK_ROWS ? whole : sliceOf(whole, from, Math.min(BLOCK_ROWS, whole.length - from));
}

/** So many of the rows that every class rules out are named. */
const NAMED_ROWS = 10;

/**
 * The decision overrides the model's own. After the last block, `notes` has been told of drift and of odd rows.
 * With `strict`, drift is then an error.
 */
export async function* predictTable(
  state: ModelState,
  classifier: Classifier,
  table: Table,
  kept: readonly string[],
  options: Decision & { strict?: boolean },
  notes: Note[] = [],
  score: ScoreBlocks = scoredBy(classifier),
): AsyncGenerator<Predicted> {
  const decide = deciderFor(classifier, decisionOf(state.decision, options));
  const inputs = state.reading.features.length;
  const drift = new Drift(state);
  const ruledOut = { count: 0, rows: [] as number[] };
  let [done, informed] = [0, 0];
  for await (const [block, posteriors] of score(partsOf(blocksOf(state, table, kept)))) {
    drift.see(block);
    for (let row = posteriors.best.indexOf(-1); row >= 0; row = posteriors.best.indexOf(-1, row + 1))
      if (++ruledOut.count <= NAMED_ROWS) ruledOut.rows.push(done + row + 1);
    done += block.length;
    informed += sum(posteriors.informed);
    yield { posteriors, choices: decide(posteriors), kept: block.columns.slice(inputs) as Columns["text"][] };
  }
  notes.push(...drift.notes(options.strict));
  if (informed < done) notes.push(note("rows-without-evidence", { rows: done - informed }));
  if (ruledOut.count > 0) notes.push(note("rows-ruled-out", ruledOut));
}

/** Predictions cannot be taken back. So if the table revises its preview, they go on from where they were. */
async function* blocksOf(state: ModelState, table: Table, kept: readonly string[]): AsyncGenerator<Block> {
  for (let done = 0; ;) {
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
