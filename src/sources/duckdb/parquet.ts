import { resolve } from "node:path";
import { identifier } from "../sql/dialect.js";
import { DUCKDB } from "../sql/dialects/duckdb.js";
import type { Database } from "./database.js";
import { CLEAN, readCsv } from "./scans.js";

/** Converts a CSV with no header: first its columns of text, then those of numbers. */
export function copyToParquet(
  database: Database,
  csv: string,
  texts: readonly string[],
  numbers: readonly string[],
  output: string,
): Promise<void> {
  const columns = [...texts, ...numbers].map(
    (name, j) => `${j < texts.length ? `c${j}` : `CAST(c${j} AS DOUBLE)`} AS ${identifier(name)}`,
  );
  const rows = `SELECT ${columns.join(", ")} FROM ${readCsv(csv, columns.length, CLEAN, { serial: true, longest: true })}`;
  return database.run(`COPY (${rows}) TO ${DUCKDB.text(resolve(output))} (FORMAT parquet, USE_TMP_FILE false)`);
}
