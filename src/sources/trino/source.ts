/** A table in a Trino cluster. The cluster counts and samples; only the results cross the network. */
import { error } from "../../i18n/en/files.js";
import { error as modelError } from "../../i18n/en/model.js";
import { IngenuoError } from "../../i18n/problem.js";
import { type Block, coded, isCoded } from "../../model/block.js";
import type { Classifier } from "../../model/classifier.js";
import type { Counts } from "../../model/counts.js";
import type { Decision } from "../../model/decide.js";
import type { ColumnRule, Reading } from "../../model/state.js";
import { CellReader } from "../../table/cells.js";
import { identifier } from "../../table/sql-words.js";
import type { ColumnPreview } from "../../table/table.js";
import { rulesOf } from "../../train/labelled.js";
import type { SourceOptions } from "../source.js";
import { TRINO } from "../sql/dialects/trino.js";
import { exportQuery } from "../sql/export.js";
import { internalFields, lengthOf, previewRows, SqlSource } from "../sql/sql-source.js";
import { type Cells, type CellType, type Field, View } from "../sql/view.js";
import { Cluster, parseAddress } from "./client.js";
import { countInSql } from "./count.js";
import { BAD_CELL, kindOf, TrinoParsers } from "./parsers.js";

export function openTrino(data: string, options: SourceOptions): Promise<TrinoSource> {
  const address = parseAddress(data);
  return new TrinoSource(new Cluster(address, options.progress), address.path).open(options);
}

function columnsOf(rows: readonly unknown[][], types: readonly CellType[]): Cells[] {
  return types.map((type, j) =>
    type === "number"
      ? Float64Array.from(rows, (row) => Number(row[j] ?? NaN))
      : coded(rows.map((row) => row[j] as string | null)),
  );
}

/** A `real` is the decimal that it prints as, and a time with a zone is the same instant in UTC, as in a file. */
function plainly(column: string, type: string): string {
  if (type === "real") return `CAST(CAST(${column} AS VARCHAR) AS DOUBLE)`;
  return /^timestamp.*with time zone/.test(type) ? `CAST(at_timezone(${column}, 'UTC') AS TIMESTAMP(3))` : column;
}

export class TrinoSource extends SqlSource {
  protected readonly parsers: TrinoParsers;
  protected view: View;
  private readonly cluster: Cluster;
  private readonly path: readonly string[];
  private stored: Field[] = [];

  constructor(cluster: Cluster, path: readonly string[]) {
    super();
    this.cluster = cluster;
    this.path = path;
    this.parsers = new TrinoParsers(cluster);
    this.view = new View([], this.parsers);
  }

  async open(options: SourceOptions): Promise<this> {
    for await (const { columns } of this.cluster.pages(
      `SELECT * FROM ${this.path.map(identifier).join(".")} LIMIT 0`,
    )) {
      if (columns)
        this.stored = columns
          .map(({ name, type }) => ({
            name,
            column: plainly(identifier(name), type),
            kind: kindOf(type),
            nested: /^(array|map|row|json|varbinary)/.test(type),
          }))
          .filter(({ nested }) => !nested);
    }
    this.view = new View(internalFields(this.stored), this.parsers);
    const look = async () => {
      const columns = await this.look(`FROM ${this.rows()} LIMIT ${previewRows(this.stored.length)}`);
      return {
        name: this.path.join("."),
        options,
        columns: columns.map(inOrderIfCounter),
        complete: lengthOf(columns[0].cells) < previewRows(this.stored.length),
      };
    };
    this.preview = await look();
    if (options.where === undefined && !options.define) return this;
    await this.view.extend(options, this.preview, this.base());
    this.preview = await look();
    return this;
  }

  async *blocks(rules: readonly ColumnRule[]): AsyncGenerator<Block> {
    const cells = rules.map((rule) => this.cells(rule));
    for await (const rows of this.pages(`SELECT ${cells.map(({ sql }) => sql).join(", ")} FROM ${this.rows()}`)) {
      yield this.cleaned(
        rules,
        columnsOf(
          rows,
          cells.map(({ type }) => type),
        ),
      );
    }
  }

  async aggregate(reading: Reading, counts: Counts): Promise<number> {
    const job = {
      from: this.rows(),
      cells: (rule: ColumnRule) => this.cells(rule),
      typical: (rule: ColumnRule) => this.typical(rule),
      run: (sql: string, types: readonly CellType[]) => this.query(sql, types),
    };
    const { unlabelled, labels } = await countInSql(job, reading, counts);
    this.labelsSeen = labels;
    return unlabelled;
  }

  async draw(reading: Reading, size: number, seed: number): Promise<Block & { complete: boolean }> {
    const [total] = (await this.query(`SELECT count(*) FROM ${this.rows()}`, ["number"])) as Float64Array[];
    const rate = Math.min(1, size / total[0]);
    return {
      ...(await this.lucky(reading, "TRUE", `${rate.toExponential()}`, Math.min(size, total[0]), seed)),
      complete: rate === 1,
    };
  }

  async drawClasses(reading: Reading, classes: readonly string[], size: number, seed: number): Promise<Block> {
    const wanted = await this.ofClasses(reading, classes);
    return this.lucky(
      reading,
      wanted,
      `least(1e0, ${size}e0 / sum(n) OVER (PARTITION BY c${reading.features.length}))`,
      undefined,
      seed,
    );
  }

  /** Scores the table into a new one. Trino itself refuses if that exists. Returns how many rows it has. */
  async scoreInto(
    table: string,
    classifier: Classifier,
    rules: readonly ColumnRule[],
    keep: readonly string[],
    decision: Decision,
  ): Promise<number> {
    const parts = table.split(".");
    if (parts.length !== 3 || parts.includes("")) throw error("option-bad-into", { value: table });
    const cell = (rule: ColumnRule) => ({
      sql: rule.type === "level" ? this.view.field(rule.name).column : this.cells(rule).sql,
      clean: rule.type !== "level",
    });
    const query = exportQuery(classifier, rules, TRINO, {
      from: this.rows(),
      cell,
      keep,
      decision,
      kept: (name) => this.view.field(name).column,
    });
    try {
      const [rows] = await this.query(`CREATE TABLE ${parts.map(identifier).join(".")} AS\n${query}`, ["number"]);
      return (rows as Float64Array)[0];
    } catch (failure) {
      throw (failure as { details?: { name?: string } }).details?.name === "TABLE_ALREADY_EXISTS"
        ? error("table-exists", { table })
        : failure;
    }
  }

  close(): void {}

  protected async query(sql: string, types: readonly CellType[]): Promise<Cells[]> {
    const pages: unknown[][][] = [];
    for await (const rows of this.pages(sql)) pages.push(rows);
    return columnsOf(pages.flat(), types);
  }

  protected base(): string {
    const columns = internalFields(this.stored).map(({ column }, j) => `${this.stored[j].column} AS ${column}`);
    return `(SELECT ${columns.join(", ")} FROM ${this.path.map(identifier).join(".")}) AS base`;
  }

  private typical(rule: ColumnRule): number {
    const { cells } = this.preview.columns.find(({ name }) => name === rule.name) as ColumnPreview;
    const reader = new CellReader(rule);
    const some = Array.from<string | number>((isCoded(cells) ? cells.levels : cells).slice(0, 100));
    const values = some
      .map((cell) => (typeof cell === "number" ? cell : (reader.number(cell) ?? NaN)))
      .filter(Number.isFinite);
    return values.sort((a, b) => a - b)[values.length >> 1] ?? 0;
  }

  private rows(): string {
    return this.view.over(this.base());
  }

  /**
   * A cluster's rows have no order or number, so a row's luck comes from a hash of its cells, which makes the sample
   * repeatable. Equal rows would then be all in or all out. If that shows, they are grouped first, at more cost,
   * and each group gives its share of copies. `expected` is absent where the rate needs the groups anyway.
   */
  private async lucky(
    reading: Reading,
    condition: string,
    rate: string,
    expected: number | undefined,
    seed: number,
  ): Promise<Block> {
    const rules = rulesOf(reading);
    const cells = rules.map((rule) => this.cells(rule));
    const names = cells.map((_, j) => `c${j}`).join(", ");
    const rows = `(SELECT ${cells.map(({ sql }, j) => `${sql} AS c${j}`).join(", ")} FROM ${this.rows()} WHERE ${condition}) AS cells`;
    const hash = cells.reduce((before, { type }, j) => {
      const bytes = type === "number" ? `to_ieee754_64(c${j})` : `to_utf8(c${j})`;
      return j % 50 === 49
        ? `xxhash64(${before} || coalesce(${bytes}, X'00'))`
        : `${before} || coalesce(${bytes}, X'00')`;
    }, `to_utf8('${seed}')`);
    const luck = `(from_big_endian_64(xxhash64(${hash})) / 18446744073709551616e0 + 5e-1)`;
    const types = [...cells.map(({ type }) => type), "number" as const];
    const result = (columns: Cells[]): Block => this.cleaned(rules, columns.slice(0, -1));
    if (expected !== undefined) {
      const columns = await this.query(
        `SELECT * FROM (SELECT ${names}, ${luck} AS luck FROM ${rows}) WHERE luck <= ${rate} ORDER BY luck LIMIT ${2 * expected}`,
        types,
      );
      if (
        Number(rate) === 1 ||
        new Set(columns.at(-1) as Float64Array).size > 0.95 * Math.max(expected, lengthOf(columns[0]))
      )
        return result(columns);
    }
    const groups = `SELECT ${names}, ${luck} AS luck, n, ${rate} AS rate FROM (SELECT ${names}, count(*) AS n FROM ${rows} GROUP BY ${names})`;
    const copies =
      "UNNEST(sequence(1, 1 + CAST(floor((n * rate + luck) / 10000) AS BIGINT))) AS a(i) CROSS JOIN UNNEST(sequence(1, least(10000, CAST(floor(n * rate + luck) AS BIGINT)))) AS b(k)";
    const sql = `SELECT ${names}, luck FROM (SELECT * FROM (${groups}) WHERE n * rate + luck >= 1) CROSS JOIN ${copies} WHERE (i - 1) * 10000 + k <= n * rate + luck ORDER BY luck`;
    return result(await this.query(sql, types));
  }

  private async *pages(sql: string): AsyncGenerator<unknown[][]> {
    try {
      for await (const { data } of this.cluster.pages(sql)) if (data?.length) yield data;
    } catch (failure) {
      const reason = failure instanceof IngenuoError ? (failure.details as { reason?: string }).reason : undefined;
      const [, about, value] =
        (reason?.startsWith(BAD_CELL) && /^(\[.*?,"(?:number|date)"\]) (.*)$/.exec(reason.slice(BAD_CELL.length))) ||
        [];
      if (!about) throw failure;
      const [column, type] = JSON.parse(about) as string[];
      throw modelError(type === "date" ? "not-a-date" : "not-a-number", { file: this.preview.name, column, value });
    }
  }
}

/** Workers return their pages in any order, so a row counter arrives as rising runs. Sorted, it shows for what it is. */
function inOrderIfCounter(column: ColumnPreview): ColumnPreview {
  const { cells } = column;
  if (isCoded(cells)) return column;
  const falls = cells.filter((x, i) => i > 0 && !(x > cells[i - 1])).length;
  return falls < cells.length / 20 ? { ...column, cells: cells.slice().sort() } : column;
}
