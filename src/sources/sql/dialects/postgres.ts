import { standardText } from "../../../table/sql-words.js";
import { type ArrayDialect, byTranslate, byWidthBucket, ZONED } from "../dialect.js";

export const POSTGRES: ArrayDialect = {
  double: "DOUBLE PRECISION",
  varchar: "TEXT",
  fence: " OFFSET 0",
  mostColumns: 1664,
  nameBytes: 63,
  greatest: "greatest",
  // A cast to text would follow the session's `DateStyle`.
  written: (column) => `(to_json(${column}) #>> '{}')`,
  strictNumber: (text) => `CAST(${text} AS DOUBLE PRECISION)`,
  instant: (text) =>
    `CASE WHEN ${text} ~ ${ZONED} THEN ${POSTGRES.days(`CAST(${text} AS TIMESTAMPTZ)`)} ELSE ${POSTGRES.days(`CAST(${text} AS TIMESTAMP)`)} END`,
  loose: (text) => byTranslate(POSTGRES, text),
  item: (values, position) => `${POSTGRES.numbers(values)}[${position}]`,
  // An E string means the same whatever `standard_conforming_strings` is set to.
  text: (value) => (value.includes("\\") ? `E${standardText(value.replaceAll("\\", "\\\\"))}` : standardText(value)),
  days: (timestamp) => `(CAST(round(extract(epoch FROM ${timestamp}) * 1000) AS DOUBLE PRECISION) / 86400000)`,
  composed: (text) => `normalize(${text}, NFC)`,
  tryNumber: (text) =>
    `CASE WHEN ${text} ~ '^[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)(e[+-]?[0-9]{1,2})?$' THEN CAST(${text} AS DOUBLE PRECISION) END`,
  numbers: (values) => `(CAST('{${Array.from(values).join(",")}}' AS DOUBLE PRECISION[]))`,
  position(keys, value) {
    if (typeof keys[0] === "number") return `array_position(${this.numbers(keys as number[])}, ${value})`;
    const positions = JSON.stringify(Object.fromEntries(keys.map((key, i) => [key, i + 1])));
    return `CAST(CAST(${this.text(positions)} AS JSONB) ->> ${value} AS INTEGER)`;
  },
  edgesBelow: (edges, x) => byWidthBucket(POSTGRES, edges, x),
  over(aggregate, values, counts, expression) {
    return `(SELECT ${aggregate}(${expression}) FROM unnest(${this.numbers(values)}, ${this.numbers(counts)}) AS kernel(v, n))`;
  },
};
