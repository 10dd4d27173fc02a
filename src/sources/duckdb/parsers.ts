import type { ColumnRule } from "../../model/state.js";
import { CellReader } from "../../table/cells.js";
import { DUCKDB } from "../sql/dialects/duckdb.js";
import type { Field, Parsers } from "../sql/view.js";
import { Chunk } from "./chunk.js";
import type { Database } from "./database.js";
import { hashOf } from "./interner.js";

/** A number as DuckDB's cast takes it. Beside a decimal comma a point marks thousands, and must make the cast fail. */
function pointed(text: string, { decimal }: ColumnRule): string {
  return decimal === "," ? `replace(replace(${text}, '.', '?'), ',', '.')` : text;
}

/** A query has met a cell whose meaning depends on what the preview did not settle. */
export class Unsettled extends Error {}

/**
 * DuckDB's own cast reads plain numbers. Every other cell is handed to the portable reader as a SQL function,
 * so that a cell means the same here as in a small file or in the page.
 */
export class DuckParsers implements Parsers {
  readonly dialect = DUCKDB;
  /** Whether a point in a column with no decimal mark stops the query, since the rest of the file may yet show one. */
  wary = true;
  private readonly database: Database;
  /** Casts by the name of the column that holds each. */
  private readonly casts = new Map<string, string>();
  private stop: string | undefined;
  private readonly names = new Map<string, string>();

  constructor(database: Database) {
    this.database = database;
  }

  get extras(): string[] {
    return ["ingenuo_row", ...this.casts.keys()];
  }

  /** Inside a CASE, a cast would be done again for each mention. As a column of its own it is done once. */
  prepared(base: string): string {
    return `(SELECT ${["*", ...[...this.casts].map(([name, cast]) => `${cast} AS ${name}`)].join(", ")} FROM ${base}) AS prepared`;
  }

  parse(text: string, rule: ColumnRule): string {
    const slow = this.read(text, rule, "number");
    if (rule.type === "date") return slow;
    let cast = `TRY_CAST(${pointed(text, rule)} AS DOUBLE)`;
    if (/^ingenuo_raw\d+$/.test(text)) {
      const name = `${text}_${rule.decimal === "," ? "comma" : "point"}`;
      this.casts.set(name, cast);
      cast = name;
    }
    // Only the first mark is tested here. DuckDB would run a list of them as a join, one for each column.
    const mark = DUCKDB.text(rule.missing?.[0] ?? "");
    // The cast takes `+-5` for −5.
    const sound = `isfinite(${cast}) AND (${cast} > 0 OR NOT contains(${text}, '+-'))`;
    return `CASE ${this.unsettled(text, rule)} WHEN ${sound} THEN ${cast} WHEN ${text} <> ${mark} THEN ${slow} END`;
  }

  /** SQL that reads plain numbers and nothing else. It fails the query on any other text, but lets infinity and NaN through. */
  parsePlain({ column, kind }: Field, rule: ColumnRule): string {
    if (kind !== "string") return `CAST(${column} AS DOUBLE)`;
    // The cast also takes `+-5`. A plus sign and a space both come before the comma.
    const odd = `${column} < ','`;
    const cast = `CAST(${pointed(column, rule)} AS DOUBLE)`;
    return `CASE ${this.unsettled(column, rule)} WHEN ${odd} THEN error('No plain conversion') ELSE ${cast} END`;
  }

  tidy(text: string, rule: ColumnRule): string {
    return this.read(text, rule, "string");
  }

  finite(x: string, rule: ColumnRule): string {
    return `CASE WHEN isfinite(${x}) THEN ${x} WHEN isinf(${x}) THEN ${this.read(`CAST(${x} AS VARCHAR)`, rule, "number")} END`;
  }

  timestamp(days: string): string {
    return `make_timestamp(CAST(round(${days} * 86400000) AS BIGINT) * 1000)`;
  }

  async kindOf(expression: string, from: string): Promise<Field["kind"]> {
    return (await this.database.describe(`SELECT ${expression} FROM ${from}`))[0].kind;
  }

  private unsettled(text: string, { decimal }: ColumnRule): string {
    if (decimal || !this.wary || !/^ingenuo_raw\d+$/.test(text)) return "";
    this.stop ??= this.database.define(
      () => {
        throw new Unsettled();
      },
      "number",
      true,
    );
    return `WHEN contains(${text}, '.') THEN ${this.stop}(${text})`;
  }

  private read(cell: string, rule: ColumnRule, returns: "number" | "string"): string {
    const key = JSON.stringify([rule, returns]);
    const reader = new CellReader(rule);
    const read = (text: string): number | string | null => {
      const value = returns === "string" ? reader.string(text) : reader.number(text);
      if (value === undefined) throw reader.refusal(text, {});
      return value;
    };
    const name = this.names.getOrInsertComputed(key, () => this.database.define(Chunk.mapper(read, returns), returns));
    return `${name}(${cell}, ${hashOf(cell, "long")})`;
  }
}
