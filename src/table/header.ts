/** Finding the header among the first rows of a sheet or a text file. */
import { error } from "../i18n/en/table.js";
import { range } from "../math/arrays.js";
import { checkLimit } from "../model/limits.js";
import { type Cell, clean, DEFAULT_MISSING } from "./cells.js";
import { parseDate } from "./dates.js";
import { parseNumber } from "./numbers.js";
import type { LayoutOptions } from "./table.js";

export interface Header {
  /** An unnamed column has the name "". */
  names: string[];
  /** The index of the first row of data. */
  start: number;
  /** Rows with something in them above the header. */
  titles: number;
  /** The row of names as the file has it, if it has one. */
  cells?: readonly string[];
}

export const HEAD_ROWS = 100;

export function isEmpty(cell: Cell): boolean {
  return typeof cell === "string" && cell.trim() === "";
}

export function isBlank(cells: readonly Cell[]): boolean {
  for (const cell of cells) if (!isEmpty(cell)) return false;
  return true;
}

/** Equal for two spellings of a name. A file that was joined to another may have kept its byte-order mark. */
export function nameKey(cell: Cell): string {
  return clean(String(cell).replace("\uFEFF", " ")).toLowerCase();
}

/** `lines` gives each row's line number. */
export function findHeader(
  head: readonly Cell[][],
  lines: readonly number[],
  file: string,
  options: LayoutOptions,
): Header {
  const { columns, skip } = options;
  const indices: number[] = [];
  for (let i = 0; i < head.length && indices.length < HEAD_ROWS; i++)
    if (lines[i] > (skip ?? 0) && !isBlank(head[i])) indices.push(i);
  if (indices.length === 0) throw skip ? error("all-skipped", { file, skip }) : error("empty-file", { file });
  const rows = indices.map((i) => head[i].map((cell) => clean(String(cell).slice(0, 1000))));
  const extents = rows.map((cells) => cells.findLastIndex(Boolean) + 1);
  const width = extents.toSorted((a, b) => a - b)[Math.floor(rows.length * 0.6)];
  checkLimit("columns", width, file);
  // A title has one cell or a few; a header spans the data.
  const spans = (cells: string[], i: number): boolean =>
    cells.length >= width && (extents[i] >= width || cells.filter(Boolean).length > Math.max(1, width / 2));
  const rowNames = hasRowNames(rows, width) && options.header !== false && !columns;
  if (rowNames) rows[0].unshift("");
  let top = skip !== undefined || rowNames ? 0 : Math.max(0, rows.findIndex(spans));
  let verdict = judge(rows[top], withoutRepeats(rows[top], rows.slice(top + 1)));
  if (verdict === "data" && options.header !== false && rows[top - 1]?.filter(Boolean).length > 1 && !options.columns) {
    [top, verdict] = [top - 1, "header"];
  }
  const place = { file, line: lines[indices[top]] };
  const better = skip === undefined && options.header === undefined && !columns ? betterHeader(rows, top) : -1;
  if (better >= 0) throw error("doubtful-header", { ...place, other: lines[indices[better]] });
  const named = columns ? verdict === "header" || columns.every((name, j) => name === rows[top][j]) : true;
  if (verdict === "data" && !columns && options.header === undefined) throw error("header-like-data", place);
  const hasHeader = options.header ?? named;
  const numbered = range(Math.max(...extents.slice(top))).map((j) => `V${j + 1}`);
  const cells = hasHeader ? [...(rowNames ? [""] : []), ...head[indices[top]].map(String)] : undefined;
  const names = (columns ?? cells ?? numbered).map(clean);
  if (columns && (columns.length < width || columns.length > Math.max(...rows.map((cells) => cells.length)))) {
    throw error("columns-miscounted", { file, named: columns.length, found: width });
  }
  checkLimit("columns", names.length, file);
  const seen = new Set<string>();
  const column = names.find((name) => name !== "" && seen.size === seen.add(name).size);
  if (column !== undefined) throw error("duplicate-header", { ...place, column });
  return { names, start: indices[top] + (hasHeader ? 1 : 0), titles: top, cells };
}

/** R's `write.table` starts each row with its name, and leaves that column out of the header. */
function hasRowNames([first, ...below]: string[][], width: number): boolean {
  const full = first.length === width - 1 && first.every(Boolean) && below.every(({ length }) => length === width);
  if (!full || new Set(below.map(([name]) => name)).size < below.length) return false;
  // A title may have one cell fewer too, but what follows it is not data.
  return below[0][0] === "1" || (first.length > 1 && judge(below[0], below.slice(1)) === "data");
}

/** Files that were joined repeat their header now and then. A row that recurs often is data. */
function withoutRepeats(first: string[], below: string[][]): string[][] {
  const keys = new Set(first.map(nameKey));
  const others = below.filter(
    (cells) =>
      cells.length !== first.length ||
      !cells.every((cell) => keys.has(nameKey(cell))) ||
      new Set(cells.map(nameKey)).size < keys.size,
  );
  return 4 * (below.length - others.length) <= below.length ? others : below;
}

/** A title may be as wide as the table. Finds a row just below such a one that is far more like a header, or gives −1. */
function betterHeader(rows: string[][], top: number): number {
  const [lead, ...rest] = rows[top];
  const odd = lead.endsWith(":") || rest.some((cell) => cell === "" || isQuantity(cell));
  for (let i = top + 1; odd && i < Math.min(top + 6, rows.length - 2); i++) {
    const below = rows.slice(i + 1);
    const isName = (cell: string, j: number): boolean =>
      isPresent(cell) && /\p{L}/u.test(cell) && !isQuantity(cell) && below.every((row) => row[j] !== cell);
    const overNumbers = (_: string, j: number): boolean =>
      below.some((row) => isPresent(row[j])) && below.every((row) => !isPresent(row[j]) || isQuantity(row[j]));
    if (rows[i].length >= rows[top].length && rows[i].every(isName) && rows[i].some(overNumbers)) return i;
  }
  return -1;
}

function isPresent(cell: string | undefined): boolean {
  return !!cell && !DEFAULT_MISSING.includes(cell);
}

export function isQuantity(cell: string): boolean {
  const readings = [
    parseNumber(cell, "."),
    parseNumber(cell, ","),
    parseDate(cell, "day-first"),
    parseDate(cell, "month-first"),
  ];
  return !readings.every(Number.isNaN);
}

/** Compares a row with those below it. A word above numbers makes a header; numbers and repeated values make data. */
function judge(first: string[], below: string[][]): "header" | "data" | "unsure" {
  let [quantities, repeated, unlike] = [0, 0, 0];
  for (const [j, top] of first.entries()) {
    const cells = below.map((row) => row[j]).filter(isPresent);
    if (!isPresent(top) || cells.length === 0) continue;
    const values = new Set(cells);
    if ([...values].every(isQuantity)) {
      if (!isQuantity(top)) return "header";
      quantities++;
    } else if (values.has(top) || (top.split(" ").length > 8 && values.size > cells.length / 2)) repeated++;
    else if (values.size <= cells.length / 3) unlike++;
  }
  if (repeated < unlike) return repeated === 0 ? "header" : "unsure";
  return quantities > 0 || repeated > 1 ? "data" : "unsure";
}
