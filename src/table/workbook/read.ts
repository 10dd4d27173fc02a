/** A table from an xlsx workbook. */
import { error, note } from "../../i18n/en/table.js";
import { IngenuoError } from "../../i18n/problem.js";
import { range } from "../../math/arrays.js";
import { checkLimit } from "../../model/limits.js";
import { levelFinder } from "../../model/spelling.js";
import type { Cell } from "../cells.js";
import { findHeader, isBlank } from "../header.js";
import type { MemoryTable } from "../memory-table.js";
import { type ReadOptions, tableOfRecords } from "../read.js";
import { Body } from "../records.js";
import type { Declared } from "../table.js";
import { addressOf, readCells, type SheetCells } from "./cells.js";
import { Workbook } from "./parts.js";

/** Reads one sheet: the one chosen by name or number, or else the first that is visible and has anything in it. */
export function readWorkbook(bytes: Uint8Array, file: string, options: ReadOptions): MemoryTable {
  const book = new Workbook(bytes, file);
  const worksheets = book.sheets.filter(({ path }) => path !== undefined);
  const sheets = worksheets.map(({ name }) => name);
  const { sheet: wanted } = options;
  if (wanted) {
    const { path } = worksheets[levelFinder(sheets)(wanted)] ?? book.sheets[Number(wanted) - 1] ?? {};
    if (!path) throw error("unknown-sheet", { file, sheet: wanted, sheets });
    return tableOf(readCells(book, path), file, options);
  }
  for (const { name: sheet, path } of worksheets.toSorted((a, b) => Number(a.hidden) - Number(b.hidden))) {
    const cells = readCells(book, path as string);
    if (cells.rows.every((row = []) => isBlank(row))) continue;
    if (sheets.length === 1) return tableOf(cells, file, options);
    try {
      const table = tableOf(
        cells,
        file,
        options,
        sheets.filter((other) => other !== sheet),
      );
      table.notes.push(note("sheet-chosen", { file, sheet, sheets }));
      return table;
    } catch (failure) {
      // It may be only a cover.
      if (!(failure instanceof IngenuoError) || failure.code === "past-limit") throw failure;
      throw error("unreadable-sheet", { cause: failure.code, about: failure.details, sheet, sheets });
    }
  }
  throw error("empty-file", { file });
}

function tableOf(sheet: SheetCells, file: string, options: ReadOptions, sheets?: string[]): MemoryTable {
  const width = sheet.rows.reduce((most, cells = []) => Math.max(most, cells.length), 0);
  checkLimit("tableCells", width * sheet.rows.length, file);
  const rows = Array.from(sheet.rows, (cells = []) => {
    while (cells.length < width) cells.push("");
    return cells;
  });
  const lines = range(rows.length).map((row) => row + 1);
  const { names, start } = findHeader(rows, lines, file, options);
  fillMerged(rows, sheet.merged, start, names, file);
  const faults = new Map<string, NonNullable<Declared["faults"]>[number][]>();
  for (const at of sheet.faults.filter(({ row }) => row >= start)) {
    const [known, value] = [faults.get(names[at.column]) ?? [], String(rows[at.row]?.[at.column] ?? "")];
    if (known.length < 20 && known.every((fault) => fault.value !== value))
      faults.set(names[at.column], [...known, { value, cell: addressOf(at), line: at.row + 1 }]);
  }
  const declared = new Map([...faults].map(([name, found]) => [name, { faults: found }]));
  return tableOfRecords([{ rows, lines }], new Body(file, options), file, options, () => ({ declared, sheets }));
}

/** Below the header, a merged cell's value is that of each cell that it covers, unless it is a note across the table. */
function fillMerged(rows: Cell[][], merged: SheetCells["merged"], start: number, names: string[], file: string): void {
  const [left, right] = [names.findIndex(Boolean), names.findLastIndex(Boolean)];
  let filled = 0;
  for (const [from, to] of merged) {
    const value = rows[from.row]?.[from.column];
    if (from.row < start || value === undefined || (left < right && from.column <= left && to.column >= right))
      continue;
    for (let row = from.row; row <= to.row && row < rows.length; row++) {
      rows[row].fill(value, from.column, to.column + 1);
      filled += Math.max(1, to.column + 1 - from.column);
    }
    checkLimit("tableCells", filled, file);
  }
}
