import type { Note } from "../i18n/problem.js";
import type { Block, Coded } from "../model/block.js";
import type { Kind } from "../model/feature.js";
import type { ColumnRule, DateOrder, DecimalMark } from "../model/state.js";
import type { Locate } from "./cells.js";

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
  sheet?: string;
}

/** A column as a table shows it, with enough cells from all through the table to tell what it holds. */
export interface ColumnPreview {
  name: string;
  cells: Coded | Float64Array;
  /** What the format itself says about the column. */
  declared?: { kind?: Kind; levels?: readonly string[]; size?: number; type?: "number" | "date" };
  /** The expression that `--define` made it from, and the columns that this reads. */
  define?: { sql: string; uses: readonly string[] };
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
  /** Semicolons hint at decimal commas, which makes `1.234` doubtful. */
  semicolons?: boolean;
  /** Where a row of the preview is, if that is known. */
  locate?: Locate;
  /** A column that says where each row is from, and goes into predictions. */
  origin?: string;
  /** The column that holds the classes if the user names none. */
  target?: string;
}

export interface Table {
  readonly preview: Preview;
  /** Grows as the table is read. */
  readonly notes: Note[];
  /** Every row, in order, with a column for each rule. The rules name columns exactly as the preview does. */
  blocks(rules: readonly ColumnRule[]): AsyncIterable<Block> | Iterable<Block>;
}
