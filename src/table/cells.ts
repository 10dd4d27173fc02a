/** What a cell means. Every reader, and the library, turns cells into values here and nowhere else. */
import { error } from "../i18n/en/model.js";
import type { Place } from "../i18n/problem.js";
import { type Coded, Coder, type Column, type CountVector, coded, isCoded, recode } from "../model/block.js";
import { checkLimit } from "../model/limits.js";
import type { ColumnRule } from "../model/state.js";
import { formatDate, MILLISECONDS_A_DAY, parseDate } from "./dates.js";
import { parseNumber } from "./numbers.js";
import { allFinite, asCodes, asDoubles } from "./typed-arrays.js";

export const DEFAULT_MISSING: readonly string[] = ["NA", "N/A", "NaN", "null", "?"];

/** A file's cell. It is a number only where the format has stored one. */
export type Cell = string | number;

/** A file's column. `numbers[code]` is the number that a level shows, if it was stored as one, and otherwise NaN. */
export interface FileCells extends Coded {
  readonly numbers?: Float64Array;
}

/** Cells as they were found: a file's, coded, or a program's values. */
export type RawColumn = FileCells | ArrayLike<unknown>;

/** Each level as the file has it. */
export function typedLevels({ levels, numbers }: FileCells): readonly Cell[] {
  return numbers ? levels.map((level, code) => (Number.isNaN(numbers[code]) ? level : numbers[code])) : levels;
}

/** Where a row of a block came from. */
export type Locate = (row: number) => Place;

const NOT_ASCII = /[^\0-\x7f]/;

/** Without outer spaces, with accents composed, and with plain spaces for no-break ones. A quote after a space has escaped the CSV parser. */
export function clean(cell: string): string {
  let text = cell.trim();
  if (cell[0] === " " && /^"[^"]*"$/.test(text)) text = text.slice(1, -1).trim();
  return NOT_ASCII.test(text) ? text.normalize("NFC").replaceAll("\u00a0", " ") : text;
}

/** Spreadsheets and databases also write the default marks in other letter cases, and with Excel's `#`. */
const OTHER_SPELLINGS: Record<string, string> = {
  "n/a": "N/A",
  "#N/A": "N/A",
  "#N/D": "N/A",
  nan: "NaN",
  NULL: "null",
};

/** Thousands of columns may share one list of marks. */
const marksByList = new WeakMap<readonly string[], { marks: Set<string>; numbers: number[] }>();

function marksOf(missing: readonly string[]): { marks: Set<string>; numbers: number[] } {
  const others = Object.keys(OTHER_SPELLINGS).filter((other) => missing.includes(OTHER_SPELLINGS[other]));
  const known = {
    marks: new Set(["", ...missing, ...others]),
    numbers: missing.map((mark) => parseNumber(mark)).filter((x) => !Number.isNaN(x)),
  };
  marksByList.set(missing, known);
  return known;
}

/** Reads the cells of one column. */
export class CellReader {
  readonly rule: ColumnRule;
  readonly marks: ReadonlySet<string> | undefined;
  /** The marks that are numbers, which also match in other spellings: `9`, `09`, `9.0`. */
  readonly missingNumbers: readonly number[];

  constructor(rule: ColumnRule) {
    const { missing } = rule;
    const known = missing && (marksByList.get(missing) ?? marksOf(missing));
    this.rule = rule;
    this.marks = known?.marks;
    this.missingNumbers = known?.numbers ?? [];
  }

  /** The cell as a level or a text, or null if it is missing. */
  string(cell: unknown): string | null {
    const { marks, rule } = this;
    if (cell === null || cell === undefined || Number.isNaN(cell)) return null;
    if (typeof cell === "string" && !marks) return cell;
    if (cell instanceof Date) return formatDate(cell.getTime() / MILLISECONDS_A_DAY);
    if (typeof cell === "object" || typeof cell === "function") throw error("not-a-value", { column: rule.name });
    if (!marks) return String(cell);
    checkLimit("cellCharacters", String(cell).length, rule.name);
    // The tokeniser composes accents itself.
    const text = rule.type === "text" ? String(cell).trim() : clean(String(cell));
    const marked = text.length < 100 && marks.has(text);
    return marked || (this.missingNumbers.length > 0 && this.isMarked(parseNumber(text, rule.decimal))) ? null : text;
  }

  /** The cell as a number: NaN if it is missing, and undefined if it is neither. */
  number(cell: unknown): number | undefined {
    const { type, decimal, dates } = this.rule;
    if (typeof cell === "number" && type === "number") {
      return Math.abs(cell) === Infinity ? undefined : this.isMarked(cell) ? NaN : cell;
    }
    if (cell instanceof Date) return cell.getTime() / MILLISECONDS_A_DAY;
    const text = this.string(typeof cell === "boolean" ? Number(cell) : cell)?.trim();
    if (!text) return NaN;
    // In a column of numbers 1_000 is a thousand, as it is to DuckDB.
    const digits = text.includes("_") ? text.replace(/(\d)_(?=\d)/g, "$1") : text;
    const value = type === "date" ? parseDate(text, dates) : parseNumber(digits, decimal);
    return Number.isNaN(value) ? undefined : value;
  }

  /** The error for a cell that `number` cannot read. */
  refusal(cell: unknown, place: Place): Error {
    const details = { ...place, column: this.rule.name, value: String(cell).trim() };
    return error(this.rule.type === "date" ? "not-a-date" : "not-a-number", details);
  }

  column(raw: RawColumn, locate: Locate): Column {
    switch (this.rule.type) {
      case "level":
        return this.levels(raw);
      case "text":
        return this.texts(raw);
      case "vector":
        return Array.from(raw as ArrayLike<unknown>, (cell) => (cell == null ? null : (Object(cell) as CountVector)));
      default:
        return this.numbers(raw, locate);
    }
  }

  private isMarked(value: number): boolean {
    return this.missingNumbers.length > 0 && this.missingNumbers.includes(value);
  }

  private levels(raw: RawColumn): Coded {
    const column = isCoded(raw) ? raw : (asCodes(raw) ?? coded(raw));
    const coder = new Coder();
    const codes = new Int32Array(column.levels.length);
    for (let i = 0; i < codes.length; i++) codes[i] = coder.code(this.string(column.levels[i]));
    return {
      codes: codes.every((code, i) => code === i) ? column.codes : recode(column.codes, codes),
      levels: coder.levels,
    };
  }

  private texts(raw: RawColumn): (string | null)[] {
    const cells: ArrayLike<unknown> = isCoded(raw) ? raw.levels : raw;
    const texts: (string | null)[] = [];
    for (let i = 0; i < cells.length; i++) texts.push(this.string(cells[i]));
    return isCoded(raw) ? Array.from(raw.codes, (code) => texts[code] ?? null) : texts;
  }

  private numbers(raw: RawColumn, locate: Locate): Float64Array {
    if (ArrayBuffer.isView(raw) && this.rule.type === "number" && this.missingNumbers.length === 0) {
      const values = raw instanceof Float64Array ? raw : asDoubles(raw as unknown as ArrayLike<number | bigint>);
      if (allFinite(values)) return values;
    }
    const cells: ArrayLike<unknown> = isCoded(raw) ? typedLevels(raw) : raw;
    const values = new Float64Array(cells.length);
    for (let i = 0; i < cells.length; i++) {
      const value = this.number(cells[i]);
      const row = value === undefined ? (isCoded(raw) ? raw.codes.indexOf(i) : i) : -1;
      if (row >= 0) throw this.refusal(cells[i], locate(row));
      values[i] = value ?? NaN;
    }
    if (!isCoded(raw)) return values;
    const spread = new Float64Array(raw.codes.length);
    for (let i = 0; i < spread.length; i++) spread[i] = raw.codes[i] < 0 ? NaN : values[raw.codes[i]];
    return spread;
  }
}
