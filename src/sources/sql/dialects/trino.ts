import { standardText } from "../../../table/sql-words.js";
import { type ArrayDialect, byTranslate, byWidthBucket, ZONED } from "../dialect.js";

/** Trino's ARRAY[…] takes only a few hundred items. JSON has no such limit, and is parsed once, when planning. */
function fromJson(value: unknown, type: string): string {
  const json = JSON.stringify(value, (_, item) =>
    typeof item === "number" && !Number.isFinite(item) ? String(item) : item,
  );
  return `CAST(JSON ${standardText(json)} AS ${type})`;
}

export const TRINO: ArrayDialect = {
  double: "DOUBLE",
  varchar: "VARCHAR",
  fence: "",
  mostColumns: Infinity,
  folded: (name) => name.toLowerCase(),
  greatest: "greatest",
  written: (column) => `CAST(${column} AS VARCHAR)`,
  strictNumber: (text) => `CAST(${text} AS DOUBLE)`,
  instant(text) {
    const spaced = `regexp_replace(${text}, '^(.{10})T', '$1 ')`;
    const zoned = `at_timezone(CAST(${spaced} AS TIMESTAMP(3) WITH TIME ZONE), 'UTC')`;
    return TRINO.days(
      `CASE WHEN regexp_like(${text}, ${ZONED}) THEN CAST(${zoned} AS TIMESTAMP(3)) ELSE CAST(${spaced} AS TIMESTAMP(3)) END`,
    );
  },
  loose: (text) => byTranslate(TRINO, text),
  item: (values, position) => `${TRINO.numbers(values)}[${position}]`,
  text: standardText,
  days: (timestamp) =>
    `(date_diff('millisecond', TIMESTAMP '1970-01-01 00:00:00', CAST(${timestamp} AS TIMESTAMP(3))) / 86400000e0)`,
  composed: (text) => `normalize(${text}, NFC)`,
  tryNumber: (text) => `TRY_CAST(${text} AS DOUBLE)`,
  numbers: (values) => fromJson(Array.from(values), "ARRAY(DOUBLE)"),
  position(keys, value) {
    const type = typeof keys[0] === "number" ? "DOUBLE" : "VARCHAR";
    return `element_at(map(${fromJson(keys, `ARRAY(${type})`)}, ${fromJson(
      keys.map((_, i) => i + 1),
      "ARRAY(INTEGER)",
    )}), ${value})`;
  },
  edgesBelow: (edges, x) => byWidthBucket(TRINO, edges, x),
  over(aggregate, values, counts, expression) {
    const terms = `zip_with(${this.numbers(values)}, ${this.numbers(counts)}, (v, n) -> ${expression})`;
    return aggregate === "min"
      ? `array_min(${terms})`
      : `reduce(${terms}, 0e0, (total, term) -> total + term, total -> total)`;
  },
};
