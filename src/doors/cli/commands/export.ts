import { writeFile } from "node:fs/promises";
import { error } from "../../../i18n/en/cli.js";
import { note } from "../../../i18n/en/files.js";
import { replaceFile } from "../../../sources/temporary.js";
import { checkNotInput } from "../../node/files.js";
import { type ExportOptions, exportSql } from "../../node/sql.js";
import type { Run } from "../console.js";
import { decisionOptions } from "../options.js";
import { names } from "../values.js";

export const run: Run = async ([model], console) => {
  const { to, table, keep, unquoted, output, json } = console.flags;
  if (to === undefined) throw error("option-needed", { option: "--to duckdb|trino|postgres|sqlite" });
  const sql = await exportSql(model, {
    to: to as ExportOptions["to"],
    table,
    keep: names(keep),
    unquoted,
    ...decisionOptions(console.flags),
  });
  // PostgreSQL's own message would not say what to do.
  const capitals = to === "postgres" && !unquoted && /"[^"\n]*[A-Z][^"\n]*" AS (TEXT|kept)/.test(sql);
  if (capitals) await console.notes([note("names-have-capitals", {})]);
  if (output === undefined) return console.print(`${json ? JSON.stringify({ sql }) : sql}\n`);
  await checkNotInput(output, [model]);
  await replaceFile(output, (temporary) => writeFile(temporary, `${sql}\n`));
};
