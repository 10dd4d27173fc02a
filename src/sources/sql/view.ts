/** A table as SQL sees it: its columns, then those of `--define`, filtered by `--where`. */
import { error } from "../../i18n/en/files.js";
import type { Coded } from "../../model/block.js";
import type { ColumnRule } from "../../model/state.js";
import { CellReader, clean } from "../../table/cells.js";
import { RuleMaker } from "../../table/rules.js";
import { identifier } from "../../table/sql-words.js";
import type { ColumnPreview, Preview } from "../../table/table.js";
import { type Dialect, number } from "./dialect.js";

export interface SqlOptions {
  /** Keeps the rows for which this SQL condition holds. */
  where?: string;
  /** New columns, by name, as SQL expressions. Each may use those before it. */
  define?: Readonly<Record<string, string>>;
}

export type CellType = "string" | "number";
export type Cells = Coded | Float64Array;

/** An expression and the type that it has. */
export interface Typed {
  sql: string;
  type: CellType;
}

/** A column of the engine's. `column` is its internal name, and `kind` the engine's type, roughly. */
export interface Field extends Pick<ColumnPreview, "name" | "define" | "declared"> {
  column: string;
  kind: "string" | "number" | "time" | "other";
  /** Whole numbers too long for a double, which must stay text. */
  long?: boolean;
}

/** What only the engine can do. */
export interface Parsers {
  readonly dialect: Dialect;
  /** SQL that reads a text cell as the rule's number or date, and fails the query on one that it cannot. */
  parse(text: string, rule: ColumnRule): string;
  /** SQL that cleans a text cell, giving NULL for a missing one. */
  tidy(text: string, rule: ColumnRule): string;
  /** SQL that fails the query on an infinite number, and is NULL for NaN. */
  finite(x: string, rule: ColumnRule): string;
  /** Days since 1970 as a timestamp. */
  timestamp(days: string): string;
  /** Columns of the engine's own that every layer must pass on. */
  readonly extras: readonly string[];
  /** The rows, with any of those columns that `parse` has asked for. */
  prepared(base: string): string;
  kindOf(expression: string, from: string): Promise<Field["kind"]>;
}

/** A field's cells as they are: text, or a number. */
export function rawCells({ column, kind, long }: Field, dialect: Dialect): Typed {
  if (kind === "time") return { sql: dialect.days(column), type: "number" };
  if (kind === "number" && !long) return { sql: `CAST(${column} AS ${dialect.double})`, type: "number" };
  return { sql: kind === "string" ? column : `CAST(${column} AS ${dialect.varchar})`, type: "string" };
}

/** A field's cells for a rule. Numbers and dates are parsed; levels and texts are left for the caller to clean. */
export function cellsFor(field: Field, rule: ColumnRule, parsers: Parsers): Typed {
  const { dialect } = parsers;
  const asText = {
    sql: field.kind === "string" ? field.column : `CAST(${field.column} AS ${dialect.varchar})`,
    type: "string",
  } as const;
  const raw = rawCells(field, dialect);
  if (rule.type === "text") return asText;
  if (rule.type === "level") return field.kind === "time" ? asText : raw;
  if (field.kind === "time") return raw;
  if (raw.type === "string") return { sql: unmarked(parsers.parse(raw.sql, rule), rule, dialect), type: "number" };
  if (rule.type === "date")
    return { sql: parsers.parse(`CAST(CAST(${field.column} AS BIGINT) AS ${dialect.varchar})`, rule), type: "number" };
  return { sql: unmarked(parsers.finite(raw.sql, rule), rule, dialect), type: "number" };
}

function unmarked(x: string, rule: ColumnRule, dialect: Dialect): string {
  const marks = rule.type === "number" ? new CellReader(rule).missingNumbers : [];
  return marks.reduce((inner, mark) => `NULLIF(${inner}, ${number(mark, dialect)})`, x);
}

/** The names in an expression, quoted or bare, in lower case. Strings are skipped. */
function namesIn(expression: string): Set<string> {
  const tokens = expression.matchAll(/'(?:[^']|'')*'|"((?:[^"]|"")*)"|([\p{L}\p{M}\p{N}_]+)/gu);
  return new Set(
    Array.from(tokens, ([, quoted, bare]) => clean(quoted?.replaceAll('""', '"') ?? bare ?? "").toLowerCase()),
  );
}

/** The rules for a table's own columns. The options may also name columns that are yet to be defined. */
export function makerBefore(define: NonNullable<SqlOptions["define"]>, preview: Preview): RuleMaker {
  const own = Object.entries(preview.options?.naByColumn ?? {}).filter(([name]) => !Object.hasOwn(define, name));
  return new RuleMaker({ ...preview, options: { ...preview.options, naByColumn: Object.fromEntries(own) } });
}

export class View {
  fields: readonly Field[];
  /** Each wraps the query before it, and adds columns or a condition. */
  private layers: ((from: string) => string)[] = [];
  private columns: string[] = [];
  private readonly own: readonly Field[];
  private readonly parsers: Parsers;
  filtered = false;

  constructor(fields: readonly Field[], parsers: Parsers) {
    this.parsers = parsers;
    this.fields = fields;
    this.own = fields;
  }

  /** The view over rows that have the fields' internal columns. */
  over(base: string): string {
    return this.layers.reduce((from, layer) => `(${layer(from)}) AS layer`, this.parsers.prepared(base));
  }

  field(name: string): Field {
    return this.fields.find((field) => field.name === name) as Field;
  }

  /** Expressions see cleaned, typed values. `preview` describes the fields as they were before any were added. It replaces any earlier extension. */
  async extend({ where, define = {} }: SqlOptions, preview: Preview, base: string): Promise<void> {
    const { parsers } = this;
    const maker = makerBefore(define, preview);
    [this.fields, this.columns, this.layers] = [this.own, this.own.map(({ column }) => column), []];
    const steps = [...Object.entries(define), ...(where === undefined ? [] : [[undefined, where] as const])];
    for (const [i, [name, sql]] of steps.entries()) {
      const names = namesIn(sql);
      const used = this.fields.filter((field) => names.has(field.name.toLowerCase()));
      const twins = used.filter((field) =>
        used.some((other) => other !== field && other.name.toLowerCase() === field.name.toLowerCase()),
      );
      if (twins.length > 0) throw error("names-collide", { names: twins.map((field) => field.name) });
      const columns = [...this.columns];
      const carried = (): string[] => [...columns, ...parsers.extras];
      const seen = used.map(
        (field) => `${field.define ? field.column : typed(field, maker, parsers)} AS ${identifier(field.name)}`,
      );
      const visible = (from: string): string =>
        `(SELECT ${[...carried(), ...seen].join(", ")} FROM ${from}) AS visible`;
      // The line ends keep a trailing comment in the expression from swallowing the rest of the query.
      const expression = `(\n${sql}\n)`;
      const kind = await parsers.kindOf(expression, visible(this.over(base))).catch((failure: Error) => {
        throw error("option-bad-sql", {
          sql,
          reason: failure.message.split("\n")[0],
          columns: this.fields.map((field) => field.name),
        });
      });
      const inner = `ingenuo_defined${i}`;
      if (name === undefined) {
        this.layers.push((from) => `SELECT ${carried().join(", ")} FROM ${visible(from)} WHERE ${expression}`);
        this.filtered = true;
        continue;
      }
      this.layers.push((from) => `SELECT ${carried().join(", ")}, ${expression} AS ${inner} FROM ${visible(from)}`);
      const others = this.fields.filter((field) => field.name.toLowerCase() !== clean(name).toLowerCase());
      this.columns.push(inner);
      this.fields = [
        ...others,
        { name: clean(name), column: inner, kind, define: { sql, uses: used.map((field) => field.name) } },
      ];
    }
  }
}

function typed(field: Field, maker: RuleMaker, parsers: Parsers): string {
  if (field.kind === "time" || field.kind === "other") return field.column;
  const j = maker.indexOf(field.name);
  const { holds } = maker.profile(j);
  if (holds === "date") return parsers.timestamp(cellsFor(field, maker.rule(j, "date"), parsers).sql);
  if (field.kind === "number") return unmarked(field.column, maker.rule(j, "number"), parsers.dialect);
  return holds === "number"
    ? cellsFor(field, maker.rule(j, "number"), parsers).sql
    : parsers.tidy(field.column, maker.rule(j, "level"));
}
