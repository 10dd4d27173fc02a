import type { Note } from "../i18n/problem.js";
import type { Block } from "../model/block.js";
import type { Kind } from "../model/kinds.js";
import type { ColumnRule, DateOrder, DecimalMark } from "../model/state.js";
import type { FileCells, Locate } from "./cells.js";

/** How to read cells, whatever format they come in. */
export interface CellOptions {
  /** Marks of a missing value, in place of the default ones. */
  na?: readonly string[];
  /** The same, for one column each. */
  naByColumn?: Readonly<Record<string, readonly string[]>>;
  decimal?: DecimalMark;
  dates?: Exclude<DateOrder, "year-first">;
  /** What to do with values that differ only in letter case, where that is not plain. */
  case?: "merge" | "keep";
}

/** Where the table is within a sheet or a text file. */
export interface LayoutOptions {
  delimiter?: string;
  /** False takes `"` as an ordinary character. */
  quotes?: boolean;
  /** Whether the first row names the columns. By default it must look as if it does. */
  header?: boolean;
  columns?: readonly string[];
  /** A workbook's sheet, or one of the tables in a zip. */
  sheet?: string;
  /** Each line is one text, in a column named `text` or by `columns`. */
  lines?: boolean;
  /** How many lines are above the header. By default titles are recognised. */
  skip?: number;
  /** A cell that is just this mark is 0, as `-` is in TabNet's tables. */
  zero?: string;
}

/** What the format itself says about a column. */
export interface Declared {
  kind?: Kind;
  levels?: readonly string[];
  size?: number;
  type?: "number" | "date";
  /** The mark in its numbers, where the format leaves no choice. */
  decimal?: DecimalMark;
  /** A spreadsheet's cells that have an error, or a formula with no result: the first with each text. */
  faults?: readonly { value: string; cell: string; line: number }[];
}

/** The different cells of a whole column, each with how many rows have it. Of very many, it has some of every form. */
export interface Census {
  readonly levels: readonly string[];
  readonly counts: ArrayLike<number>;
}

/** A column as a table shows it, with enough cells from all through the table to tell what it holds. */
export interface ColumnPreview {
  name: string;
  cells: FileCells | Float64Array;
  /** Where those cells proved too few to judge by. */
  census?: Census;
  /** More of the table has shown that its whole numbers count the rows. */
  counter?: boolean;
  declared?: Declared;
  /** The expression that `--define` made it from, and the columns that this reads. */
  define?: { sql: string; uses: readonly string[] };
  /** It tells where a row came from rather than what it says, and so may not hold for later rows. */
  circumstantial?: boolean;
  /** It says which row this is, and is never a feature. */
  origin?: boolean;
}

export interface Preview {
  /** The file's name, for messages. */
  name?: string;
  columns: readonly ColumnPreview[];
  /** Whether the cells are every row of the table. */
  complete: boolean;
  /** Absent for a program's own values, which are taken exactly as they are. */
  options?: CellOptions;
  /** What parts the cells, in a delimited file that was read whole. */
  delimiter?: string;
  /** Semicolons hint at decimal commas, which makes `1.234` doubtful. */
  semicolons?: boolean;
  /** Where a row of the preview is, if that is known. */
  locate?: Locate;
  /** A column that says where each row is from, and goes into predictions. */
  origin?: string;
  /** Where rows come in groups that later rows will not belong to: a fold from 0 to 4 for each of some rows. */
  foldsOf?(
    cell: (row: number, column: string) => string,
    classes: Int32Array,
    classCount: number,
  ): Uint8Array | undefined;
  /** The column that holds the classes if the user names none. */
  target?: string;
  /** The column that the format gives as each row's weight. */
  weight?: string;
  /** The workbook's other sheets, if this one was not chosen by the user. */
  sheets?: readonly string[];
}

export interface Table {
  readonly preview: Preview;
  /** Grows as the table is read. */
  readonly notes: Note[];
  /** Every row, in order, with a column for each rule. The rules name columns exactly as the preview does. */
  blocks(rules: readonly ColumnRule[]): AsyncIterable<Block> | Iterable<Block>;
}

/** A table has met cells unlike those that it showed, and has a new preview. What was planned must be planned again. */
export class PreviewRevised extends Error {
  readonly table: Table;

  constructor(table: Table) {
    super("The preview was revised.");
    this.table = table;
  }
}
