/** Rows of a sheet or a text file that are not data: the header again, and a total and notes at the foot. */
import { error } from "../i18n/en/table.js";
import type { Cell } from "./cells.js";
import { type Header, isBlank, isEmpty, isQuantity, nameKey } from "./header.js";

const TOTALS_WRITTEN = [
  "Total",
  "Total:",
  "Totals",
  "Totais",
  "Total Geral",
  "Total geral",
  "Grand Total",
  "Grand total",
];
export const TOTALS: readonly string[] = [
  ...new Set(TOTALS_WRITTEN.flatMap((word) => [word, word.toUpperCase(), word.toLowerCase()])),
];
export const FOOTNOTE: string = "^\\s*(fontes?|sources?|notas?|notes?|obs\\.?|observaç(ão|ões))\\s*:";
const footnote = new RegExp(FOOTNOTE, "i");

const MOST_FOOT_ROWS = 200;

/** Tells the header, where files have been joined, from data. */
export class Repeats {
  count = 0;
  /** The names, in lower case. There are none where data could not be told from them. */
  readonly keys: ReadonlySet<string>;
  private readonly names: string[];

  constructor({ cells = [] }: Header) {
    this.names = cells.map(nameKey);
    const filled = this.names.filter(Boolean);
    this.keys = new Set(filled.length > 1 && !filled.every(isQuantity) ? filled : []);
  }

  includes(cells: readonly Cell[], file: string, line: number): boolean {
    const { keys } = this;
    const last = cells.findLast((cell) => !isEmpty(cell));
    if (typeof last !== "string" || last.length > 1000 || !keys.has(nameKey(last))) return false;
    const found = cells.map(nameKey).filter(Boolean);
    if (new Set(found).size !== keys.size || !found.every((key) => keys.has(key))) return false;
    if (found.join() === this.names.filter(Boolean).join()) return ++this.count > 0;
    // Two columns named by one letter each may well hold those letters.
    if (found.join("").length > 2) throw error("header-changes", { file, line });
    return false;
  }
}

/** Follows the rows that would be a foot if the table ended with them. */
export class Foot {
  /** Whether data has had a row like a total, or like a note, after which no such row is taken for one. */
  readonly usual = { total: false, note: false };
  /** The column in which a foot's words are. */
  readonly first: number;
  private readonly wide: boolean;

  constructor({ names }: Header) {
    this.first = names.findIndex(Boolean);
    this.wide = names.filter(Boolean).length > 1;
  }

  /** Whether a row starts a foot, or goes on with one that has this many rows. */
  takes(cells: readonly Cell[], rows: number): boolean {
    if (!this.wide) return false;
    const { first, usual } = this;
    const lone = this.isLone(cells);
    const note = (rows > 0 || lone) && footnote.test(String(cells[first]));
    const total = !usual.total && !lone && isTotal(cells[first]) && cells.slice(first + 1).every(isSum);
    const taken = rows > 0 ? rows < MOST_FOOT_ROWS && (lone || note) : total || (note && !usual.note);
    if (!taken) this.pass(cells);
    return taken;
  }

  /** Takes note of a row that has proved to be data. */
  pass(cells: readonly Cell[]): void {
    this.usual.note ||= this.isLone(cells) && !isBlank(cells);
    this.usual.total ||= isTotal(cells[this.first]);
  }

  /** Whether it has nothing past the first column. */
  private isLone(cells: readonly Cell[]): boolean {
    return isEmpty(cells[this.first + 1] ?? "") && isBlank(cells.slice(this.first + 1));
  }
}

function isTotal(cell: Cell | undefined): boolean {
  return typeof cell === "string" && cell.length >= 5 && cell.length < 20 && TOTALS.includes(cell.trim());
}

function isSum(cell: Cell): boolean {
  const text = String(cell).trim();
  return /^[-–.…]*$/.test(text) || isQuantity(text) || isTotal(text);
}
