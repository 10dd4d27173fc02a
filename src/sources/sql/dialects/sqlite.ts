import { standardText } from "../../../table/sql-words.js";
import { asciiLowerCase, type Dialect, number } from "../dialect.js";

const literal = (value: number): string => number(value, SQLITE);

/** SQLite has no way to raise an error in a query, but it quotes a bad JSON path in one. */
const failure = (problem: string, text: string): string => `json_extract('[]', 'ingenuo: not ${problem}: ' || ${text})`;

/** A CASE tries its branches in turn, so a long one is made a CASE of CASEs. */
const BRANCHES = 32;

function lookUp(values: readonly number[], first: number, position: string): string {
  // A position that has yet to be worked out must be written only once.
  if (values.length <= BRANCHES || !/^\w+$/.test(position))
    return `CASE ${position} ${values.map((value, i) => `WHEN ${first + i} THEN ${literal(value)}`).join(" ")} END`;
  const size = Math.max(BRANCHES, Math.ceil(values.length / BRANCHES));
  const branches: string[] = [];
  for (let from = 0; from < values.length; from += size)
    branches.push(
      `WHEN ${position} < ${first + from + size} THEN ${lookUp(values.slice(from, from + size), first + from, position)}`,
    );
  return `CASE ${branches.join(" ")} END`;
}

/** It has no arrays, and its casts never fail. It needs its mathematical functions, which came in version 3.35. */
export const SQLITE: Dialect = {
  double: "REAL",
  varchar: "TEXT",
  fence: " LIMIT -1 OFFSET 0",
  mostColumns: 2000,
  folded: asciiLowerCase,
  // A name in double quotes that is no column would be taken for a string.
  identifier: (name) => `\`${name.replaceAll("`", "``")}\``,
  infinity: "9e999",
  greatest: "max",
  text: (value) => value.split("\0").map(standardText).join(" || char(0) || "),
  written: (column) => `CAST(${column} AS TEXT)`,
  // As text, a number has only 15 digits.
  strictNumber: (text, column) =>
    `CASE WHEN typeof(${column}) = 'real' THEN ${column} ELSE coalesce(${SQLITE.tryNumber(text)}, ${failure("a number", text)}) END`,
  instant: (text) => `coalesce(${SQLITE.days(text)}, ${failure("a date", text)})`,
  days: (timestamp) => `(round((julianday(${timestamp}) - 2440587.5) * 86400000) / 86400000)`,
  composed: (text) => text,
  // The comparison makes a number of the text only if all of it is one.
  tryNumber: (text) => `CASE WHEN CAST(${text} AS REAL) = ${text} THEN CAST(${text} AS REAL) END`,
  item: (values, position) => lookUp(Array.from(values), 1, position),
  position(keys, value) {
    const branches = keys.map(
      (key, i) => `WHEN ${typeof key === "number" ? literal(key) : SQLITE.text(key)} THEN ${i + 1}`,
    );
    return `CASE ${value} ${branches.join(" ")} END`;
  },
  edgesBelow: (edges, x) =>
    `CASE ${edges.map((edge, i) => `WHEN ${x} <= ${literal(edge)} THEN ${i}`).join(" ")} ELSE ${edges.length} END`,
  over(aggregate, values, counts, expression) {
    const rows = Array.from(values, (value, i) => `(${literal(value)}, ${literal(counts[i])})`);
    return `(WITH kernel(v, n) AS (VALUES ${rows.join(", ")}) SELECT ${aggregate}(${expression}) FROM kernel)`;
  },
};
