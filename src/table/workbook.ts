import { Unzip, UnzipInflate } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { error, note } from "../i18n/en/table.js";
import { IngenuoError } from "../i18n/problem.js";
import { checkLimit } from "../model/limits.js";
import { levelFinder } from "../model/spelling.js";
import { formatDate, MILLISECONDS_A_DAY } from "./dates.js";
import type { MemoryTable } from "./memory-table.js";
import { type ReadOptions, tableOfRecords } from "./read.js";
import { Body } from "./records.js";

/** Unpacks without keeping anything, since the sizes that an archive declares need not be true. */
function checkUnpackedSize(bytes: Uint8Array, file: string): void {
  let size = 0;
  const archive = new Unzip((entry) => {
    checkLimit("workbookBytes", size + (entry.originalSize ?? 0), file);
    entry.ondata = (failure, piece) => {
      if (failure) throw failure;
      size += piece.length;
      checkLimit("workbookBytes", size, file);
    };
    entry.start();
  });
  archive.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += 16384)
    archive.push(bytes.subarray(at, at + 16384), at + 16384 >= bytes.length);
}

/** A typed cell, spelled so that it can be read only one way: 1.234 gets a last zero, lest it pass for 1234. */
function spell(cell: unknown, decimal = "."): string {
  if (cell instanceof Date) return formatDate(Math.round(cell.getTime() / 1000) / (MILLISECONDS_A_DAY / 1000));
  if (typeof cell === "number") {
    const digits = String(cell);
    const plain = digits.at(-4) === "." && /^-?[1-9]\d{0,2}\.\d{3}$/.test(digits) ? `${digits}0` : digits;
    return decimal === "." ? plain : plain.replace(".", decimal);
  }
  return typeof cell === "boolean" ? String(cell).toUpperCase() : String(cell ?? "");
}

/** Reads one sheet: the one chosen by name or number, or else the first that has anything in it. */
export async function readSheet(bytes: Uint8Array, file: string, options: ReadOptions): Promise<MemoryTable> {
  let sheets: { sheet: string; data: unknown[][] }[];
  try {
    checkUnpackedSize(bytes, file);
    sheets = await readWorkbook(bytes.slice().buffer as ArrayBuffer);
  } catch (failure) {
    throw failure instanceof IngenuoError ? failure : error("bad-workbook", { file });
  }
  const names = sheets.map(({ sheet }) => sheet);
  const filled = sheets.filter(({ data }) => data.length > 0);
  const wanted = options.sheet;
  const chosen = wanted ? (sheets[levelFinder(names)(wanted)] ?? sheets[Number(wanted) - 1]) : (filled[0] ?? sheets[0]);
  if (!chosen) throw error("unknown-sheet", { file, sheet: wanted ?? "", sheets: names });
  const records = {
    rows: chosen.data.map((cells) => cells.map((cell) => spell(cell, options.decimal))),
    lines: chosen.data.map((_, i) => i + 1),
  };
  const table = tableOfRecords([records], new Body(file, options), file, options);
  if (!wanted && filled.length > 1)
    table.notes.push(note("sheet-chosen", { file, sheet: chosen.sheet, sheets: names }));
  return table;
}
