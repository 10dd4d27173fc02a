/** Reading what the user opened or pasted, and what the page shows of it before training. */
import Papa from "papaparse";
import { IngenuoError, type Note } from "../../../i18n/problem.js";
import { range } from "../../../math/arrays.js";
import { cellOf } from "../../../model/block.js";
import { looseKey } from "../../../model/spelling.js";
import { CellReader, typedLevels } from "../../../table/cells.js";
import { formatDate } from "../../../table/dates.js";
import { readTable } from "../../../table/formats.js";
import type { MemoryTable } from "../../../table/memory-table.js";
import type { ReadOptions } from "../../../table/read.js";
import { RuleMaker } from "../../../table/rules.js";
import { MOST_MEGABYTES, type TableFile, type Upload } from "./protocol.js";

/** A cell as it was understood. Null is missing. */
export type Shown = string | number | null;

export interface Glimpse {
  rows: number;
  columns: string[];
  /** The first cells of the first columns. */
  first: Shown[][];
  /** The likeliest column of classes. */
  target: string;
  /** Present if the table is a text file with a dialect of its own. */
  delimiter?: string;
  notes: Note[];
}

const SHOWN_ROWS = 5;
const SHOWN_COLUMNS = 30;
const FEW_CLASSES = 30;
const TARGET_NAME = /(^|[^\p{L}])(class|classe|label|r[oó]tulo|target|alvo|outcome|desfecho|y)$/iu;

export async function bytesOf({ name, size, content }: Upload): Promise<Uint8Array> {
  const failure = (code: string): Error =>
    new IngenuoError({ code, details: { file: name, megabytes: MOST_MEGABYTES }, message: code });
  if (size > MOST_MEGABYTES * 1e6) throw failure("too-large");
  if (!content) throw failure("file-forgotten");
  try {
    return new Uint8Array(await content.arrayBuffer());
  } catch {
    throw failure("file-changed");
  }
}

/**
 * A spreadsheet parts the cells that it copies by tabs. Without any, pasted lines are a table only if they look like
 * one, and otherwise each is a text, commas and all. `column` is a model's only attribute, if that is a text.
 */
function layoutOf(text: string, column: string | undefined): ReadOptions {
  const lines = text.split(/\r\n?|\n/).filter((line) => line.trim() !== "");
  if (lines.some((line) => line.includes("\t"))) return {};
  const splits = [",", ";", "|"].map(
    (delimiter) => Papa.parse<string[]>(text, { delimiter, skipEmptyLines: "greedy" }).data,
  );
  if (column !== undefined) {
    const names = (cell: string): boolean => looseKey(cell) === looseKey(column);
    if (splits.some(([head]) => head?.length > 1 && head.some(names))) return {};
    return { lines: true, skip: Number(names(text.split(/[\r\n]/, 1)[0])) };
  }
  const even = splits.some((rows) => rows[0]?.length > 1 && rows.every(({ length }) => length === rows[0].length));
  // Prose has a space after its commas, where a CSV file with a short row or a title has none.
  return !even && /[,;] /.test(text) && !/[,;|][^\s\d]/.test(text) ? { lines: true } : {};
}

export async function tableOf(
  { file, reading }: TableFile,
  progress: (share: number) => void,
  column?: string,
): Promise<MemoryTable> {
  const bytes = await bytesOf(file);
  const open = file.pasted && reading.lines === undefined && reading.delimiter === undefined;
  const options = { ...(open && layoutOf(new TextDecoder().decode(bytes), column)), ...reading };
  return readTable(bytes, file.name, options.lines && column ? { ...options, columns: [column] } : options, progress);
}

/** Of the columns with a few values, the one with most signs: a class's name, no missing cell, and a place at an end. */
function likelyTarget({ preview, length }: MemoryTable, maker: RuleMaker): string {
  const { columns } = preview;
  const profiles = columns.map((_, j) => maker.profile(j));
  const ends = [profiles.findIndex(({ identifier }) => !identifier), columns.length - 1];
  const signs = profiles.map(({ distinct, filled }, j) =>
    distinct < 2 || distinct > FEW_CLASSES || distinct === filled
      ? 0
      : 1 + 3 * Number(TARGET_NAME.test(columns[j].name)) + Number(filled === length) + Number(ends.includes(j)),
  );
  return preview.target ?? columns[signs.lastIndexOf(signs.reduce((a, b) => Math.max(a, b)))].name;
}

/** A column that cannot be read yet is shown as it is written. Planning says what is wrong with it. */
function firstCells({ preview, length }: MemoryTable, maker: RuleMaker, j: number): Shown[] {
  const { cells } = preview.columns[j];
  const levels = cells instanceof Float64Array ? [] : typedLevels(cells);
  const written = range(Math.min(SHOWN_ROWS, length)).map(
    (row): Shown =>
      cells instanceof Float64Array ? (cellOf(cells, row) as number | null) : (levels[cells.codes[row]] ?? null),
  );
  const { holds } = maker.profile(j);
  try {
    const reader = new CellReader(maker.rule(j, holds === "nothing" ? "level" : holds));
    return written.map((cell) => {
      const value = holds === "number" || holds === "date" ? reader.number(cell) : undefined;
      if (value === undefined) return reader.string(cell);
      return Number.isNaN(value) ? null : holds === "date" ? formatDate(value).replace(/[ T]00:00:00.*/, "") : value;
    });
  } catch (failure) {
    if (failure instanceof IngenuoError) return written;
    throw failure;
  }
}

export function glimpseOf(table: MemoryTable): Glimpse {
  const { preview, length, notes } = table;
  const maker = new RuleMaker(preview);
  const shown = range(Math.min(SHOWN_COLUMNS, preview.columns.length)).map((j) => firstCells(table, maker, j));
  return {
    rows: length,
    columns: preview.columns.map(({ name }) => name),
    first: range(Math.min(SHOWN_ROWS, length)).map((row) => shown.map((cells) => cells[row])),
    target: likelyTarget(table, maker),
    delimiter: preview.delimiter,
    notes,
  };
}
