import type { Purpose, SourceOptions, TableFile } from "../source.js";
import { DUCKDB } from "../sql/dialects/duckdb.js";
import type { Field } from "../sql/view.js";
import type { Scratch } from "../temporary.js";
import { CsvPart } from "./csv-part.js";
import { Database } from "./database.js";
import { memoryPart } from "./memory-part.js";
import type { Part } from "./scans.js";
import { DuckSource } from "./source.js";
import { jsonPart, parquetPart } from "./typed-part.js";

export async function openInDuckDb(
  name: string,
  files: readonly TableFile[],
  options: SourceOptions,
  { look = "sample", everyRow }: Purpose,
  scratch: Scratch,
): Promise<DuckSource> {
  const database = await Database.open(scratch, options.progress);
  let source: DuckSource | undefined;
  try {
    const parts: Part[] = [];
    for (const file of files) {
      const part = await partOf(file, database, scratch);
      part.fields = [...part.fields, ...partitionFields(file, part)];
      if (everyRow) part.filled = undefined;
      parts.push(part);
    }
    const { target, weight, sheets, options: own } = files[0].table?.preview ?? {};
    const about = { name, options: { ...options, ...own }, semicolons: parts[0].semicolons, target, weight, sheets };
    source = new DuckSource(database, parts, options);
    return await source.open(about, look);
  } catch (failure) {
    const located = await source?.located(failure).catch(() => undefined);
    database.close();
    throw located ?? failure;
  }
}

async function partOf({ input, options, table }: TableFile, database: Database, scratch: Scratch): Promise<Part> {
  if (table) return memoryPart(table, scratch);
  if (input.format === "parquet") return parquetPart(input, options, database);
  if (input.format === "json") return jsonPart(input, options, database, scratch);
  if (input.format === "delimited") return new CsvPart(input, options, scratch).open();
  return (await import("./dbf-part.js")).dbfPart(input, options, scratch);
}

/** A column that is in the file itself outranks one in its path. */
function partitionFields({ partitions }: TableFile, { fields }: Part): Field[] {
  return [...partitions]
    .filter(([name]) => !fields.some((field) => field.name.toLowerCase() === name.toLowerCase()))
    .map(([name, value]) => ({ name, kind: "string", column: value === null ? "NULL::VARCHAR" : DUCKDB.text(value) }));
}
