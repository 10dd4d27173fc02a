/** Models as SQL. */
import { error } from "../../i18n/en/files.js";
import { type Decision, decisionOf } from "../../model/decide.js";
import { checkChoice } from "../../model/options.js";
import { withSource } from "../../sources/open.js";
import type { SourceOptions } from "../../sources/source.js";
import { DUCKDB } from "../../sources/sql/dialects/duckdb.js";
import { POSTGRES } from "../../sources/sql/dialects/postgres.js";
import { SQLITE } from "../../sources/sql/dialects/sqlite.js";
import { TRINO } from "../../sources/sql/dialects/trino.js";
import { exportQuery } from "../../sources/sql/export.js";
import type { TrinoSource } from "../../sources/trino/source.js";
import { RuleMaker } from "../../table/rules.js";
import { fittedFeatures } from "../../train/plan-like.js";
import { keptColumns } from "../../train/predict.js";
import { type AnyModel, modelOf } from "./files.js";
import { checkKept } from "./predict.js";

const DIALECTS = { duckdb: DUCKDB, trino: TRINO, postgres: POSTGRES, sqlite: SQLITE };

/** A decision overrides the one saved in the model. */
export interface ExportOptions extends Decision {
  to: keyof typeof DIALECTS;
  /** The table or view to score, with dots between its parts. Default `data`. */
  table?: string;
  /** Columns to copy into the result. */
  keep?: readonly string[];
  /** The table was made with names in no quotes, which PostgreSQL puts in lower case. */
  unquoted?: boolean;
}

/** A SELECT with the columns of `predict`. */
export async function exportSql(
  given: AnyModel | string,
  { to, table = "data", keep = [], unquoted, ...decision }: ExportOptions,
): Promise<string> {
  checkChoice("to", to, Object.keys(DIALECTS));
  const { compiled, state } = await modelOf(given);
  checkKept(keep, compiled.classifier.classes);
  const pattern = keep.find((name) => name.includes("*") && !state.reading.features.some((rule) => rule.name === name));
  if (pattern !== undefined) throw error("option-pattern-unknown", { value: pattern });
  return exportQuery(compiled.classifier, state.reading.features, DIALECTS[to], {
    from: table.split("."),
    keep,
    unquoted,
    decision: decisionOf(state.decision, decision),
  });
}

/** Scores a Trino table inside the cluster, into a new table `catalog.schema.table`. Returns how many rows it has. */
export async function predictInto(
  given: AnyModel | string,
  data: string,
  table: string,
  options: SourceOptions & Decision & { keep?: readonly string[] } = {},
): Promise<number> {
  if (!/^trino:/i.test(data)) throw error("option-bad-into", { value: table });
  const { compiled, state } = await modelOf(given);
  return withSource(data, options, { model: state, look: "glance" }, (source) => {
    const kept = keptColumns(source.preview, options.keep);
    checkKept(kept, compiled.classifier.classes);
    return (source as TrinoSource).scoreInto(
      table,
      compiled.classifier,
      fittedFeatures(state, new RuleMaker(source.preview)),
      kept,
      decisionOf(state.decision, options),
    );
  });
}
