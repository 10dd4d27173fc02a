/** A table of new cases with its predictions beside its own columns. */
import type { Note } from "../../../i18n/problem.js";
import { range } from "../../../math/arrays.js";
import type { Classifier } from "../../../model/classifier.js";
import type { Decision } from "../../../model/decide.js";
import { probabilitiesOf } from "../../../model/predictor.js";
import type { DecimalMark, ModelState } from "../../../model/state.js";
import type { MemoryTable } from "../../../table/memory-table.js";
import { csvWriter, outputColumns } from "../../../table/output.js";
import { RuleMaker } from "../../../table/rules.js";
import { predictTable } from "../../../train/predict.js";

export interface Fitted {
  state: ModelState;
  classifier: Classifier;
}

export interface Scored {
  rows: number;
  /** How many rows each class was chosen for. */
  chosen: number[];
  /** The first of the table's own columns, and its first rows. */
  columns: string[];
  first: { cells: (string | null)[]; choice: number; probabilities: number[] }[];
  /** Present if the table is a text file with a dialect of its own. */
  delimiter?: string;
  notes: Note[];
}

/** The file's own, or that of the spreadsheets that have this decimal mark. */
export type CsvStyle = "own" | DecimalMark;

const SHOWN_ROWS = 10;
const SHOWN_COLUMNS = 12;

export async function score({ state, classifier }: Fitted, decision: Decision, table: MemoryTable): Promise<Scored> {
  const { preview, length, notes } = table.everyRow;
  const columns = preview.columns.slice(0, SHOWN_COLUMNS).map(({ name }) => name);
  const chosen = classifier.classes.map(() => 0);
  const scored: Scored = { rows: length, chosen, columns, first: [], delimiter: preview.delimiter, notes: [...notes] };
  for await (const { posteriors, choices, kept } of predictTable(
    state,
    classifier,
    table.everyRow,
    columns,
    decision,
    scored.notes,
  )) {
    for (const c of choices) if (c >= 0) chosen[c]++;
    for (const row of range(Math.min(SHOWN_ROWS - scored.first.length, choices.length)))
      scored.first.push({
        cells: kept.map((cells) => cells[row]),
        choice: choices[row],
        probabilities: probabilitiesOf(posteriors, row),
      });
  }
  return scored;
}

/** It starts with a byte order mark, without which Excel takes UTF-8 for the system's code page. */
export async function predictionsFile(
  { state, classifier }: Fitted,
  decision: Decision,
  table: MemoryTable,
  style: CsvStyle,
): Promise<Blob> {
  const { preview } = table.everyRow;
  const maker = new RuleMaker(preview);
  const own = preview.options?.decimal ?? maker.sharedDecimal();
  const delimiter = style === "own" ? (preview.delimiter ?? ",") : style === "," ? ";" : ",";
  const decimal = style === "own" ? (own ?? (delimiter === ";" ? "," : ".")) : style;
  const isForeign = (j: number): boolean => {
    const { holds, decimal: shown } = maker.profile(j);
    return holds === "number" && (preview.columns[j].declared?.decimal ?? shown ?? own ?? ".") !== decimal;
  };
  const foreign = preview.columns.map((_, j) => style !== "own" && isForeign(j));
  const swapped = (cell: string | null): string | null =>
    cell?.replace(/[.,]/g, (mark) => (mark === "." ? "," : ".")) ?? null;

  const names = preview.columns.map(({ name }) => name);
  const added = outputColumns(classifier.classes).map(({ name }) => name);
  const heads = names.map((name) => (added.includes(name) ? `${name}_before` : name));
  const writer = csvWriter(classifier.classes, heads, { delimiter, decimal });
  const parts: BlobPart[] = ["\uFEFF", writer.start];
  for await (const block of predictTable(state, classifier, table.everyRow, names, decision)) {
    const kept = block.kept.map((cells, j) => (foreign[j] ? cells.map(swapped) : cells));
    parts.push(...writer.rows({ ...block, kept }));
  }
  return new Blob(parts, { type: "text/csv" });
}
