/** Parquet, JSON and JSON Lines, which name and type their own columns. */
import { error } from "../../i18n/en/files.js";
import { error as tableError } from "../../i18n/en/table.js";
import type { Place } from "../../i18n/problem.js";
import { range } from "../../math/arrays.js";
import { type Coded, cellOf } from "../../model/block.js";
import { jsonDepth } from "../../model/json.js";
import { checkLimit } from "../../model/limits.js";
import { clean } from "../../table/cells.js";
import { identifier } from "../../table/sql-words.js";
import { type DataFile, textOf } from "../input.js";
import type { SourceOptions } from "../source.js";
import { DUCKDB } from "../sql/dialects/duckdb.js";
import type { Field } from "../sql/view.js";
import type { Scratch } from "../temporary.js";
import type { Database } from "./database.js";
import { LINE_BYTES, type Part, pathLiteral } from "./scans.js";

export async function parquetPart(input: DataFile, options: SourceOptions, database: Database): Promise<Part> {
  if (input.size === 0) throw tableError("empty-file", { file: input.name });
  const path = pathLiteral(input.path);
  const scanOf = (numbered: boolean): string =>
    `read_parquet(${path}, hive_partitioning = false, file_row_number = ${numbered})`;
  const found = await database.describe(`FROM ${scanOf(false)}`);
  const names = await storedNames(path, database);
  const fields = found.map(({ name, kind, type }, j): Field => {
    const own = identifier(name);
    // A float is the decimal that it prints as, which is what a CSV of the same table has.
    const column =
      type === "FLOAT"
        ? `CAST(CAST(${own} AS VARCHAR) AS DOUBLE)`
        : /^TIMESTAMP.*TZ/.test(type)
          ? `CAST(CAST(${own} AS TIMESTAMPTZ) AS TIMESTAMP)`
          : own;
    return { name: names[j], column, kind };
  });
  const part = typedPart(input, fields, scanOf(false), options, database);
  if (found.some(({ name }) => name === "file_row_number")) return part;
  return {
    ...part,
    numbered: { scan: scanOf(true), rows: await database.number(`SELECT count(*) FROM ${part.scan}`) },
  };
}

/** DuckDB renames a column that differs from another only in letter case. The schema is a tree, listed depth first. */
async function storedNames(path: string, database: Database): Promise<string[]> {
  const sql = `SELECT name, CAST(coalesce(num_children, 0) AS DOUBLE) FROM parquet_schema(${path})`;
  const [all, children] = (await database.columns(sql, ["string", "number"])) as [Coded, Float64Array];
  const names: string[] = [];
  for (let node = 1, inside = 0; node < children.length; inside += children[node++]) {
    if (inside === 0) names.push(cellOf(all, node) as string);
    else inside--;
  }
  return names;
}

/** Every value is read as text, so that nothing is guessed or rounded. */
export async function jsonPart(
  input: DataFile,
  options: SourceOptions,
  database: Database,
  scratch: Scratch,
): Promise<Part> {
  const { name: file, start } = input;
  checkLimit("jsonDepth", jsonDepth(start.toString("latin1")), file);
  // DuckDB takes only UTF-8, and no byte-order mark.
  const plain = options.encoding === undefined && start[0] !== 0xef && start[0] < 0xfe;
  async function* decoded(): AsyncGenerator<string> {
    for await (const [piece] of textOf(input, options.encoding)) yield piece;
  }
  const path = pathLiteral(plain ? input.path : await scratch.write(decoded()));
  const compression = plain && input.gzip ? "gzip" : "uncompressed";
  const objects = `read_json_objects(${path}, format = 'auto', compression = '${compression}', hive_partitioning = false, maximum_object_size = ${LINE_BYTES.longest})`;
  const keys = await keysOf(objects, file, database);
  const pointers = keys.map(({ name }) => DUCKDB.text(`/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`));
  const scan = `(SELECT json_extract_string(json, [${pointers.join(", ")}]) AS cells FROM ${objects})`;
  const fields = keys.map(
    ({ name, numeric }, j): Field => ({
      name,
      column: `cells[${j + 1}]`,
      kind: "string",
      declared: numeric ? { decimal: "." } : undefined,
    }),
  );
  return typedPart(input, fields, scan, options, database);
}

/** Every key of any row, in order of first appearance. */
async function keysOf(
  objects: string,
  file: string,
  database: Database,
): Promise<{ name: string; numeric: boolean }[]> {
  const rows = `SELECT row_number() OVER () AS n, json_type(json) = 'OBJECT' AS object, json_keys(json) AS keys, json_type(json, '$.*') AS types FROM ${objects}`;
  const shapes = `SELECT min(n) AS n, max(n) AS last, object, keys, types FROM (${rows}) GROUP BY object, keys, types`;
  // A value that is not an object shows as the key NULL.
  const listed = (list: string): string => `unnest(CASE WHEN object THEN ${list} ELSE [NULL] END)`;
  const entries = `SELECT n, last, ${listed("keys")} AS key, ${listed("types")} AS type, ${listed("range(len(keys))")} AS place FROM (${shapes})`;
  const flags = [
    "bool_and(type IN ('UBIGINT', 'BIGINT', 'DOUBLE', 'NULL'))",
    "bool_and(type IN ('OBJECT', 'ARRAY'))",
    "max(last)",
  ];
  const sql = `SELECT key, ${flags.map((flag) => `CAST(${flag} AS DOUBLE)`).join(", ")} FROM (${entries}) GROUP BY key ORDER BY min([n, place]) LIMIT 1e6`;
  const [names, numeric, nested, last] = (await database.columns(sql, ["string", "number", "number", "number"])) as [
    Coded,
    ...Float64Array[],
  ];
  if (last.length === 0) throw tableError("empty-file", { file });
  // One object with tables or columns inside it, as pandas and most web services write.
  const wrapper =
    last.every((n) => n === 1) &&
    (nested.every(Boolean) ||
      names.levels.some((name, j) => nested[j] && /^(data|rows|records|results|items)$/.test(name)));
  if (wrapper || names.codes.includes(-1)) throw error("json-not-rows", { file });
  return range(last.length).map((j) => ({ name: cellOf(names, j) as string, numeric: numeric[j] === 1 }));
}

function typedPart(
  { name: file }: DataFile,
  found: Field[],
  scan: string,
  { zero }: SourceOptions,
  database: Database,
): Part {
  checkLimit("columns", found.length, file);
  const zeroed = ({ column, kind }: Field): string =>
    zero && kind === "string" ? `CASE WHEN trim(${column}) = ${DUCKDB.text(zero)} THEN '0' ELSE ${column} END` : column;
  const all = found.map((field) => ({ ...field, name: clean(field.name), column: zeroed(field) }));
  const fields = all.filter(({ name }) => name !== "");
  const seen = new Set<string>();
  const twice = fields.find(({ name }) => seen.size === seen.add(name).size);
  if (twice) throw error("duplicate-field", { file, column: twice.name });
  if (fields.length === 0) throw tableError("empty-file", { file });
  const locate = async (column: string, value: string): Promise<Place | undefined> => {
    const field = fields.find(({ name }) => name === column);
    if (!field) return undefined;
    const numbered = `SELECT row_number() OVER () AS n, trim(CAST(${field.column} AS VARCHAR)) AS cell FROM ${scan}`;
    const row = await database.number(`SELECT n FROM (${numbered}) WHERE cell = ${DUCKDB.text(value)} LIMIT 1`);
    return row > 0 ? { file, row } : undefined;
  };
  const unnamed = all.filter(({ name }) => name === "").map(({ column }) => `CAST(${column} AS VARCHAR)`);
  return { name: file, fields, scan, notes: [], unnamed, locate };
}
