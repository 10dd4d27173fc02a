import { standardText } from "../../../table/sql-words.js";
import { type ArrayDialect, asciiLowerCase, byTranslate, number, ZONED } from "../dialect.js";

export const DUCKDB: ArrayDialect = {
  double: "DOUBLE",
  varchar: "VARCHAR",
  fence: "",
  mostColumns: Infinity,
  folded: asciiLowerCase,
  greatest: "greatest",
  written: (column) => `CAST(${column} AS VARCHAR)`,
  strictNumber: (text) => `CAST(${text} AS DOUBLE)`,
  instant: (text) =>
    `CASE WHEN regexp_matches(${text}, ${ZONED}) THEN ${DUCKDB.days(`CAST(${text} AS TIMESTAMPTZ)`)} ELSE ${DUCKDB.days(`CAST(${text} AS TIMESTAMP)`)} END`,
  loose: (text) => byTranslate(DUCKDB, text),
  item: (values, position) => `${DUCKDB.numbers(values)}[${position}]`,
  text: (value) => value.split("\0").map(standardText).join(" || chr(0) || "),
  days: (timestamp) => `(epoch_ms(${timestamp}) / 86400000e0)`,
  composed: (text) => `nfc_normalize(${text})`,
  tryNumber: (text) => `TRY_CAST(${text} AS DOUBLE)`,
  numbers: (values) => `[${Array.from(values, (value) => number(value, DUCKDB)).join(", ")}]`,
  position(keys, value) {
    const list =
      typeof keys[0] === "number"
        ? this.numbers(keys as number[])
        : `[${(keys as string[]).map(this.text).join(", ")}]`;
    return `list_position(${list}, ${value})`;
  },
  edgesBelow(edges, x) {
    return `len(list_filter(${this.numbers(edges)}, lambda edge: edge < ${x}))`;
  },
  over(aggregate, values, counts, expression) {
    const term = expression.replace(/\bn\b/g, `${this.numbers(counts)}[i]`);
    return `list_${aggregate}(list_transform(${this.numbers(values)}, lambda v, i: ${term}))`;
  },
};
