import { byWidthBucket, type Dialect, standardText } from "../dialect.js";

/** Trino's ARRAY[…] takes only a few hundred items. JSON has no such limit, and is parsed once, when planning. */
function fromJson(value: unknown, type: string): string {
  const json = JSON.stringify(value, (_, item) =>
    typeof item === "number" && !Number.isFinite(item) ? String(item) : item,
  );
  return `CAST(JSON ${standardText(json)} AS ${type})`;
}

export const TRINO: Dialect = {
  double: "DOUBLE",
  varchar: "VARCHAR",
  fence: "",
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
