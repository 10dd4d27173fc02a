/** DuckDB is an optional dependency. Everything that needs it is reached through here. */
import { error } from "../../i18n/en/files.js";

/** `file` is what it is needed for. */
export async function loadDuckDb(file: string): Promise<typeof import("./index.js")> {
  await import("@duckdb/node-bindings").catch(({ code = "" }) =>
    Promise.reject(error("duckdb-needed", { file, cause: code })),
  );
  return import("./index.js");
}
