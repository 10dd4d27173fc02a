/** One sheet's cells, each with the type that it was stored as. */
import { error } from "../../i18n/en/table.js";
import { checkLimit } from "../../model/limits.js";
import type { Cell } from "../cells.js";
import { formatDate, MILLISECONDS_A_DAY } from "../dates.js";
import { RichText, unescaped, type Workbook } from "./parts.js";

/** Both count from 0. */
export interface Position {
  row: number;
  column: number;
}

export interface SheetCells {
  /** Down to the last row with a cell that holds anything, if only an empty string. Rows may be short or absent. */
  rows: (Cell[] | undefined)[];
  merged: [from: Position, to: Position][];
  /** The cells that have an error, or a formula with no result. */
  faults: Position[];
}

/** What a formula that was never computed is read as. */
export const UNCOMPUTED = "#UNCOMPUTED";

const [MOST_ROWS, MOST_COLUMNS] = [1_048_576, 16_384];
const SECONDS_A_DAY = MILLISECONDS_A_DAY / 1000;

function positionOf(address: string): Position {
  let [column, at] = [0, 0];
  for (; address.charCodeAt(at) > 64; at++) column = 26 * column + (address.charCodeAt(at) & 31);
  return { row: Number(address.slice(at)) - 1, column: column - 1 };
}

export function addressOf({ row, column }: Position): string {
  let letters = "";
  for (let n = column + 1; n > 0; n = Math.floor((n - 1) / 26))
    letters = String.fromCharCode(65 + ((n - 1) % 26)) + letters;
  return `${letters}${row + 1}`;
}

/** Dates become ISO 8601, which can be read in only one way. */
function cellOf(book: Workbook, value: string, type: string | undefined, style: string | undefined): Cell {
  if (value === "") return "";
  if (type === "s") return book.strings[Number(value)] ?? "";
  if (type === "b") return value === "1" || value === "true" ? "TRUE" : "FALSE";
  const number = type === undefined || type === "n" ? Number(value) : NaN;
  if (!Number.isFinite(number)) return unescaped(value);
  if (book.dated[Number(style ?? 0)])
    return formatDate(Math.round((number - book.epoch) * SECONDS_A_DAY) / SECONDS_A_DAY);
  // A program may have stored an identifier with more digits than a double has.
  return Math.abs(number) > Number.MAX_SAFE_INTEGER && /^-?\d+$/.test(value) ? value : number;
}

export function readCells(book: Workbook, path: string): SheetCells {
  const sheet: SheetCells = { rows: [], merged: [], faults: [] };
  const [rich, formulas]: [RichText, Position[]] = [new RichText(), []];
  let [row, column, room] = [-1, -1, 0];
  let [type, style]: (string | undefined)[] = [];
  let [value, formula]: [string | undefined, boolean] = [undefined, false];

  const store = (cell: Cell): void => {
    if (!(row >= 0 && row < MOST_ROWS && column >= 0 && column < MOST_COLUMNS && Number.isInteger(row)))
      throw error("bad-workbook", { file: book.file });
    sheet.rows[row] ??= [];
    const cells = sheet.rows[row] as Cell[];
    room += Math.max(0, column + 1 - cells.length);
    checkLimit("tableCells", room, book.file);
    while (cells.length < column) cells.push("");
    cells[column] = cell;
  };
  const endCell = (): void => {
    const uncomputed = formula && (value === undefined || (value === "" && type !== "str"));
    if (uncomputed || type === "e") sheet.faults.push({ row, column });
    if (formula && book.awaitsCalculation) formulas.push({ row, column });
    if (uncomputed) store(UNCOMPUTED);
    else if (type === "inlineStr") store(rich.take());
    else if (value !== undefined) store(cellOf(book, value, type, style));
  };
  book.visit(path, {
    open(name, attributes) {
      if (name === "c") {
        const { r, t, s } = attributes();
        column = r === undefined ? column + 1 : positionOf(r).column;
        [type, style, value, formula] = [t, s, undefined, false];
      } else if (name === "row") [row, column] = [Number(attributes().r ?? row + 2) - 1, -1];
      else if (name === "mergeCell") {
        const [from, to = from] = (attributes().ref ?? "").split(":").map(positionOf);
        sheet.merged.push([from, to]);
      } else rich.open(name);
    },
    close(name, text) {
      if (name === "v") value = text;
      else if (name === "c") endCell();
      else if (name === "f") formula = true;
      else rich.close(name, text);
    },
  });

  // XlsxWriter, which pandas uses, computes nothing and gives every formula the result 0.
  const unset = formulas.every((at) => sheet.rows[at.row]?.[at.column] === 0) ? formulas : [];
  for (const at of unset) {
    (sheet.rows[at.row] as Cell[])[at.column] = UNCOMPUTED;
    sheet.faults.push(at);
  }
  return sheet;
}
