/** A column of any type that an engine may have given it, read as `CellReader` reads the file that it came from. */
import type { ColumnRule } from "../../model/state.js";
import { CellReader } from "../../table/cells.js";
import { type Dialect, number } from "./dialect.js";

/** Trimmed text for a level, and otherwise a double. It goes by way of text, in which a 32-bit 0.1 is still 0.1. */
export function cleaned(column: string, rule: ColumnRule, dialect: Dialect): string {
  if (rule.type === "level") {
    const cell = `CAST(${column} AS ${dialect.varchar})`;
    return rule.missing ? dialect.composed(`trim(replace(${cell}, ${dialect.text("\u00a0")}, ' '))`) : cell;
  }
  const reader = new CellReader(rule);
  const text = `trim(${rule.type === "date" ? dialect.written(column) : `CAST(${column} AS ${dialect.varchar})`})`;
  const marks = [...new Set(["", "NaN", "nan", "-nan", ...(reader.marks ?? [])])];
  const missing = `${column} IS NULL OR ${dialect.position(marks, text)} IS NOT NULL`;
  if (rule.type === "date") return `CASE WHEN ${missing} THEN NULL ELSE ${dialect.instant(inIso(text, rule))} END`;
  const pointed = `CASE WHEN ${text} LIKE '%,%' THEN replace(replace(${text}, '.', ''), ',', '.') ELSE ${text} END`;
  const strict = dialect.strictNumber(rule.decimal === "," ? pointed : text, column);
  const value = reader.missingNumbers.reduce((x, mark) => `NULLIF(${x}, ${number(mark, dialect)})`, strict);
  return `CASE WHEN ${missing} THEN NULL WHEN ${text} = 'true' THEN 1e0 WHEN ${text} = 'false' THEN 0e0 ELSE ${value} END`;
}

/** Puts a date in the model's order into ISO 8601. Any other is spoilt, so that the engine refuses it and does not guess. */
function inIso(text: string, { dates }: ColumnRule): string {
  const iso = (cell: string, year: number, ...others: number[]): string => {
    const [month, day] = dates === "day-first" ? others.toReversed() : others;
    return `substr(${cell}, ${year}, 4) || '-' || substr(${cell}, ${month}, 2) || '-' || substr(${cell}, ${day}, 2)`;
  };
  const forms = [`WHEN ${text} LIKE '____-__-__%' THEN ${text}`];
  if (dates === "year-first") forms.push(`WHEN length(${text}) = 8 THEN ${iso(text, 1, 5, 7)}`);
  else if (dates) {
    const marked = ["/", "-", "."].map((mark) => `${text} LIKE '__${mark}__${mark}____%'`).join(" OR ");
    forms.push(
      `WHEN ${marked} THEN ${iso(text, 7, 1, 4)} || substr(${text}, 11)`,
      `WHEN length(${text}) = 8 THEN ${iso(text, 5, 1, 3)}`,
      // As a whole number, it has lost its first 0.
      `WHEN length(${text}) = 7 THEN ${iso(`'0' || ${text}`, 5, 1, 3)}`,
    );
  }
  return `(CASE ${forms.join(" ")} ELSE 'unreadable ' || ${text} END)`;
}
