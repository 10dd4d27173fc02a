import type { Columns } from "./block.js";
import type { Settings } from "./context.js";
import type { Counts } from "./counts.js";
import type { Decision } from "./decide.js";
import type { Ledger } from "./ledger.js";
import type { Tuning } from "./tuning.js";

export type DateOrder = "year-first" | "day-first" | "month-first";
export type DecimalMark = "." | ",";

/** How a column's cells become values. */
export interface ColumnRule {
  name: string;
  /** A date becomes a number: days since 1970. */
  type: keyof Columns | "date";
  /** The marks of a missing value. With them, cells are also trimmed; without, strings are taken exactly as given. */
  missing?: readonly string[];
  decimal?: DecimalMark;
  dates?: DateOrder;
  /** The SQL that made this column. It is only ever shown, never run. */
  define?: string;
}

/** Which columns of a table a model reads. */
export interface Reading {
  /** One for each column that the features read, in order. */
  features: readonly ColumnRule[];
  target: ColumnRule;
  weight?: ColumnRule;
}

/** Everything that a model is. */
export interface ModelState {
  reading: Reading;
  /** What the library turns class names back into. */
  labelType: "string" | "number" | "boolean";
  /** What was chosen for values that differ only in letter case, if anything was. */
  letterCase?: "merge" | "keep";
  counts: Counts;
  settings: Settings;
  tuning?: Tuning;
  /** Tuning is to keep to the counts, now and later. */
  independent?: boolean;
  /** The usual low and high value of each column that is read, or null. Like cut points, they stay as training left them. */
  ranges?: ([low: number, high: number] | null)[];
  /** How a class is chosen, unless the caller says otherwise. */
  decision?: Decision;
  messages?: Ledger;
}
