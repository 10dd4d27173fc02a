/** Rows that repeat in every column, identifiers included, more often than chance would have it. */
import { note } from "../../i18n/en/analysis.js";
import type { Note } from "../../i18n/problem.js";
import { sum } from "../../math/logs.js";
import { coded, isCoded } from "../../model/block.js";
import { isKey } from "../../table/keys.js";
import { identifier } from "../../table/sql-words.js";
import type { Preview } from "../../table/table.js";
import { Fingerprints } from "../../train/copies/fingerprints.js";

/** Columns depend on each other, so chance repeats more rows than it would if they did not. */
const TIMES_CHANCE = 10;
/** A column that settles the whole row is a name, and not a category, if it has this many values and few rows to each. */
const LEAST_NAMES = 30;
/** With more columns than this, the SQL that drops the copies is too long to offer. */
const MOST_NAMED = 30;

/** The chance that two rows have the same value. */
function agreement(values: Iterable<number>, rows: number): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return sum(Array.from(counts.values(), (count) => (count / rows) ** 2));
}

export function repeatedRows(preview: Preview): Note[] {
  const own = preview.columns.filter(({ origin, define }) => !origin && !define);
  const values = own.map(({ cells }) => (isCoded(cells) ? cells.codes : cells));
  const length = values[0]?.length ?? 0;
  if (length < 2 || values.some((column) => column.length !== length)) return [];
  const block = { length, columns: own.map(({ cells }) => cells), labels: coded(Array(length).fill("")), positions: 0 };
  const rows = length - new Set(new Fingerprints(String).of(block)).size;
  if (rows === 0) return [];
  const pairs = values.reduce((expected, column) => expected * agreement(column, length), (length * (length - 1)) / 2);
  const key = own.find((column) => isKey(column, own));
  // An identifier or a text agrees only in the copies, which would then pass for chance.
  const named = key && length - rows >= Math.max(LEAST_NAMES, length / 3);
  if (!named && rows <= TIMES_CHANCE * pairs) return [];
  const names = (key ? [key] : own).map(({ name }) => identifier(name));
  const sql = names.length > MOST_NAMED ? undefined : `row_number() OVER (PARTITION BY ${names.join(", ")})`;
  return [note("repeated-rows", { rows, of: length, name: "nth_copy", sql })];
}
