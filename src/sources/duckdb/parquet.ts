import { resolve } from "node:path";
import { identifier } from "../sql/dialect.js";
import { DUCKDB } from "../sql/dialects/duckdb.js";
import type { Database } from "./database.js";
import { CLEAN, readCsv } from "./scans.js";

/** Converts a CSV with no header. */
export function copyToParquet(
  database: Database,
  csv: string,
  named: readonly { name: string; numeric: boolean }[],
  output: string,
): Promise<void> {
  const columns = named.map(
    ({ name, numeric }, j) => `${numeric ? `CAST(c${j} AS DOUBLE)` : `c${j}`} AS ${identifier(name)}`,
  );
  const rows = `SELECT ${columns.join(", ")} FROM ${readCsv(csv, columns.length, CLEAN, { serial: true, longest: true })}`;
  return database.run(`COPY (${rows}) TO ${DUCKDB.text(resolve(output))} (FORMAT parquet, USE_TMP_FILE false)`);
}
