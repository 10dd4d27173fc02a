/** Telling DuckDB exactly how to read a file, so that it guesses nothing. */
import { resolve } from "node:path";
import type { Note, Place } from "../../i18n/problem.js";
import { range } from "../../math/arrays.js";
import { LIMITS } from "../../model/limits.js";
import type { CsvDialect } from "../../table/delimited.js";
import { DUCKDB } from "../sql/dialects/duckdb.js";
import type { Field } from "../sql/view.js";

/** One input file as something that DuckDB can scan. */
export interface Part {
  readonly name: string;
  /** `column` is SQL for the field in `scan`. */
  fields: readonly Field[];
  /** A table function, or a query in brackets. */
  scan: string;
  /** SQL that is true for rows which are not blank. */
  filled?: string;
  readonly notes: Note[];
  readonly semicolons?: boolean;
  /** The columns that have no name. */
  readonly unnamed?: readonly string[];
  /** A scan with each row's index as `file_row_number`, and how many rows there are, where both come free. */
  readonly numbered?: { scan: string; rows: number };
  /** A scan of about this many rows from all through the file, and far cheaper than `scan`, if there is one. */
  excerpt?(rows: number, seed: number): Promise<string | undefined>;
  /** Has the portable reader, which is more forgiving and explains itself, write a clean copy to scan instead. */
  repair?(): Promise<void>;
  locate(column: string, value: string): Promise<Place | undefined>;
}

/** DuckDB takes any path as a glob and as a possible URL. */
export function pathLiteral(path: string): string {
  return DUCKDB.text(resolve(path).replace(/[*?[]/g, "[$&]"));
}

/** DuckDB sets up every column afresh for each buffer, so a buffer should hold a good many rows. */
const BUFFER_A_COLUMN = 12_000;

export const LINE_BYTES = { usual: 1_000_000, longest: 8 * LIMITS.cellCharacters };

export function readCsv(
  path: string,
  width: number,
  { delimiter, quotes, newline }: CsvDialect,
  settings: {
    skip?: number;
    gzip?: boolean;
    serial?: boolean;
    longest?: boolean;
    crlf?: boolean;
    quotedEmpty?: boolean;
  },
): string {
  const quote = quotes ? `'"'` : "''";
  const line = settings.longest ? LINE_BYTES.longest : LINE_BYTES.usual;
  const options = [
    `columns = {${range(width).map((j) => `c${j}: 'VARCHAR'`)}}, auto_detect = false, header = false, hive_partitioning = false`,
    `delim = ${DUCKDB.text(delimiter)}, quote = ${quote}, escape = ${quote}, skip = ${settings.skip ?? 0}`,
    `new_line = '${settings.crlf ? "\\r\\n" : newline === "\r" ? "\\r" : "\\n"}'`,
    `compression = '${settings.gzip ? "gzip" : "none"}', max_line_size = ${line}, buffer_size = ${Math.max(line, settings.serial ? 2_000_000 : 6_000_000, Math.min(32_000_000, width * BUFFER_A_COLUMN))}`,
    // The parallel reader can lose its place among line breaks inside quotes.
    `parallel = ${!settings.serial}, allow_quoted_nulls = ${!settings.quotedEmpty}`,
  ];
  return `read_csv(${pathLiteral(path)}, ${options.join(", ")})`;
}

/** The dialect of the files that we write ourselves. */
export const CLEAN: CsvDialect = { delimiter: ",", newline: "\n", quotes: true };

export function textFields(names: readonly string[]): Field[] {
  return names.flatMap((name, j): Field[] => (name === "" ? [] : [{ name, column: `c${j}`, kind: "string" }]));
}

/** SQL that is true where some of these columns have more than spaces. The first test settles nearly every row. */
export function anyFilled(columns: readonly string[]): string {
  return `(${columns[0]} BETWEEN '!' AND '~' OR regexp_matches(concat(${columns.join(", ")}), '[^\\s\\v\\pZ\\x{FEFF}]'))`;
}
