import { error } from "../../i18n/en/table.js";
import { jsonDepth } from "../../model/json.js";
import { checkLimit } from "../../model/limits.js";
import { clean } from "../../table/cells.js";
import type { DataFile } from "../input.js";
import { identifier } from "../sql/dialect.js";
import { DUCKDB } from "../sql/dialects/duckdb.js";
import type { Field } from "../sql/view.js";
import type { Database } from "./database.js";
import { LINE_BYTES, type Part, pathLiteral } from "./scans.js";

/** Parquet, JSON or JSON Lines, which name and type their own columns. */
export async function typedPart(input: DataFile, database: Database): Promise<Part> {
  if (input.start.length === input.size && /^[\s[\]]*$/.test(input.start.toString()))
    throw error("empty-file", { file: input.name });
  const path = pathLiteral(input.path);
  const json = (rest: string): string =>
    `read_json(${path}, compression = '${input.gzip ? "gzip" : "uncompressed"}', hive_partitioning = false, maximum_object_size = ${LINE_BYTES.longest}, ${rest})`;
  if (input.format === "json") checkLimit("jsonDepth", jsonDepth(input.start.toString("latin1")), input.name);
  let scan =
    input.format === "json"
      ? json(
          "sample_size = -1, maximum_depth = 2, map_inference_threshold = -1, field_appearance_threshold = 0, records = true",
        )
      : `read_parquet(${path}, hive_partitioning = false)`;
  let found = await database.describe(`FROM ${scan}`);
  checkLimit("columns", found.length, input.name);
  if (input.format === "json") {
    // Its guesses at dates would bypass our own rules, so everything but numbers is read as it is written.
    found = found.map(({ name, kind }) => ({ name, kind: kind === "number" ? kind : "string" }));
    scan = json(
      `format = 'auto', records = true, columns = {${found.map(({ name, kind }) => `${DUCKDB.text(name)}: '${kind === "number" ? "DOUBLE" : "VARCHAR"}'`)}}`,
    );
  }
  const fields = found.map(({ name, kind }): Field => ({ name: clean(name), column: identifier(name), kind }));
  return {
    name: input.name,
    fields,
    scan,
    notes: [],
    numbered:
      input.format === "parquet" && !found.some(({ name }) => name === "file_row_number")
        ? {
            scan: scan.replace(/\)$/, ", file_row_number = true)"),
            rows: await database.number(`SELECT count(*) FROM ${scan}`),
          }
        : undefined,
    async locate(column, value) {
      const field = fields.find(({ name }) => name === column);
      if (!field) return undefined;
      const numbered = `SELECT row_number() OVER () AS n, trim(CAST(${field.column} AS VARCHAR)) AS cell FROM ${scan}`;
      const row = await database.number(`SELECT n FROM (${numbered}) WHERE cell = ${DUCKDB.text(value)} LIMIT 1`);
      return row > 0 ? { file: input.name, row } : undefined;
    },
  };
}
