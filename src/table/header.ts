/** Finding the header among the first rows of a sheet or a text file. */
import { error } from "../i18n/en/table.js";
import { range } from "../math/arrays.js";
import { checkLimit } from "../model/limits.js";
import { clean, DEFAULT_MISSING } from "./cells.js";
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
}

export const HEAD_ROWS = 100;

export function isBlank(cells: readonly string[]): boolean {
  for (const cell of cells) if (cell.trim() !== "") return false;
  return true;
}

/** `lines` gives each row's line number. */
export function findHeader(
  head: readonly string[][],
  lines: readonly number[],
  file: string,
  options: LayoutOptions,
): Header {
  const indices = range(head.length)
    .filter((i) => !isBlank(head[i]))
    .slice(0, HEAD_ROWS);
  if (indices.length === 0) throw error("empty-file", { file });
  const rows = indices.map((i) => head[i].map((cell) => clean(cell.slice(0, 1000))));
  const extents = rows.map((cells) => cells.findLastIndex(Boolean) + 1);
  const width = extents.toSorted((a, b) => a - b)[Math.floor(rows.length * 0.6)];
  checkLimit("columns", width, file);
  // A title has one cell or a few; a header spans the data.
  const spans = (cells: string[], i: number): boolean =>
    cells.length >= width && (extents[i] >= width || cells.filter(Boolean).length > Math.max(1, width / 2));
  let top = Math.max(0, rows.findIndex(spans));
  let verdict = judge(rows[top], rows.slice(top + 1));
  if (verdict === "data" && options.header !== false && rows[top - 1]?.filter(Boolean).length > 1 && !options.columns) {
    [top, verdict] = [top - 1, "header"];
  }
  const place = { file, line: lines[indices[top]] };
  const { columns } = options;
  const named = columns ? verdict === "header" || columns.every((name, j) => name === rows[top][j]) : true;
  if (verdict === "data" && !columns && options.header === undefined) throw error("header-like-data", place);
  const hasHeader = options.header ?? named;
  const numbered = range(Math.max(...extents.slice(top))).map((j) => `V${j + 1}`);
  const names = columns ? columns.map(clean) : hasHeader ? head[indices[top]].map(clean) : numbered;
  if (columns && (columns.length < width || columns.length > Math.max(...rows.map((cells) => cells.length)))) {
    throw error("columns-miscounted", { file, named: columns.length, found: width });
  }
  checkLimit("columns", names.length, file);
  const seen = new Set<string>();
  const column = names.find((name) => name !== "" && seen.size === seen.add(name).size);
  if (column !== undefined) throw error("duplicate-header", { ...place, column });
  return { names, start: indices[top] + (hasHeader ? 1 : 0), titles: top };
}

function isQuantity(cell: string): boolean {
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
    const present = (cell: string | undefined): boolean => !!cell && !DEFAULT_MISSING.includes(cell);
    const cells = below.map((row) => row[j]).filter(present);
    if (!present(top) || cells.length === 0) continue;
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
