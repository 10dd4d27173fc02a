import type { ColumnRule } from "../../model/state.js";
import { CellReader } from "../../table/cells.js";
import { TRINO } from "../sql/dialects/trino.js";
import type { Field, Parsers } from "../sql/view.js";
import type { Cluster } from "./client.js";

/** Starts the message of a query that failed on a cell. The column's name follows as JSON, then a space and the cell. */
export const BAD_CELL = "ingenuo cannot read ";

const DATE_FORMATS = {
  "year-first": ["%Y%m%d"],
  "day-first": ["%d/%m/%Y", "%d/%m/%Y %H:%i:%s", "%d-%m-%Y", "%d%m%Y"],
  "month-first": ["%m/%d/%Y", "%m/%d/%Y %H:%i:%s", "%m-%d-%Y", "%m%d%Y"],
};

export function kindOf(type: string): Field["kind"] {
  if (/^(var)?char/.test(type)) return "string";
  if (/^(date|timestamp)/.test(type)) return "time";
  return /^(tinyint|smallint|integer|bigint|real|double|decimal)/.test(type) ? "number" : "other";
}

/** A cluster's columns are mostly typed already. Of numbers and dates kept as text, it reads the plain spellings. */
export class TrinoParsers implements Parsers {
  readonly dialect = TRINO;
  readonly extras = [];
  private readonly cluster: Cluster;

  constructor(cluster: Cluster) {
    this.cluster = cluster;
  }

  prepared(base: string): string {
    return base;
  }

  parse(text: string, rule: ColumnRule): string {
    const cell = this.tidy(text, rule);
    const readings = rule.type === "date" ? this.dates(cell, rule) : [this.plainNumber(cell, rule)];
    return `CASE WHEN ${cell} IS NOT NULL THEN coalesce(${readings.join(", ")}, ${this.refusal(cell, rule)}) END`;
  }

  tidy(text: string, rule: ColumnRule): string {
    const cell = TRINO.composed(`trim(CAST(${text} AS VARCHAR))`);
    const marks = [...(new CellReader(rule).marks ?? [""])].map(TRINO.text).join(", ");
    return `CASE WHEN ${cell} NOT IN (${marks}) THEN ${cell} END`;
  }

  finite(x: string, rule: ColumnRule): string {
    return `CASE WHEN is_finite(${x}) THEN ${x} WHEN is_infinite(${x}) THEN ${this.refusal(`CAST(${x} AS VARCHAR)`, rule)} END`;
  }

  timestamp(days: string): string {
    return `date_add('millisecond', CAST(round(${days} * 86400000) AS BIGINT), TIMESTAMP '1970-01-01 00:00:00.000')`;
  }

  async kindOf(expression: string, from: string): Promise<Field["kind"]> {
    let type = "";
    for await (const { columns } of this.cluster.pages(`SELECT ${expression} FROM ${from} LIMIT 0`))
      type = columns?.[0].type ?? type;
    return kindOf(type);
  }

  private plainNumber(cell: string, { decimal }: ColumnRule): string {
    const point = decimal === "," ? "," : "[.]";
    return `CASE WHEN regexp_like(${cell}, '^[+-]?([0-9]+${point}?[0-9]*|${point}[0-9]+)([eE][+-]?[0-9]{1,2})?$') THEN CAST(replace(${cell}, ',', '.') AS DOUBLE) END`;
  }

  private dates(cell: string, { dates }: ColumnRule): string[] {
    const formats = (dates ? DATE_FORMATS[dates] : []).map((format) => {
      const padded = format.length === 6 ? `lpad(${cell}, 8, '0')` : cell;
      const year = format.length === 6 ? "'^[0-9]{7,8}$'" : "'[/-][0-9]{4}'";
      return `CASE WHEN regexp_like(${cell}, ${year}) THEN TRY(date_parse(${padded}, '${format}')) END`;
    });
    const iso = `CASE WHEN regexp_like(${cell}, '^[0-9]{4}-[0-9: T.-]+$') THEN TRY_CAST(replace(${cell}, 'T', ' ') AS TIMESTAMP(3)) END`;
    return [iso, ...formats].map(TRINO.days);
  }

  private refusal(cell: string, { name, type }: ColumnRule): string {
    return `CAST(fail(${TRINO.text(`${BAD_CELL}${JSON.stringify([name, type])} `)} || ${cell}) AS DOUBLE)`;
  }
}
