/** What every SQL engine's table has in common. An engine supplies its rows, its sampling and a way to run a query. */
import type { Note } from "../i18n/problem.js";
import { type Block, isCoded } from "../model/block.js";
import type { Counts } from "../model/counts.js";
import { looseKey } from "../model/spelling.js";
import type { ColumnRule, Reading } from "../model/state.js";
import { CellReader } from "../table/cells.js";
import type { ColumnPreview, Preview } from "../table/table.js";
import type { Engine, Source } from "../train/engine.js";
import { type Cells, type CellType, countInSql, type Typed } from "./count.js";
import { number } from "./dialect.js";
import { cellsFor, type Field, type Parsers, rawCells, type View } from "./view.js";

/** How many rows are looked at to judge the columns. */
export function previewRows(columns: number): number {
  return Math.max(200, Math.min(2500, Math.floor(200_000 / columns)));
}

export abstract class SqlSource implements Source, Engine {
  abstract readonly remote: boolean;
  abstract readonly widest: number;
  readonly notes: Note[] = [];
  preview: Preview = { columns: [], complete: false };
  private labelsSeen: Cells | undefined;
  protected abstract view: View;
  protected abstract readonly parsers: Parsers;

  get engine(): Engine {
    return this;
  }

  abstract blocks(rules: readonly ColumnRule[]): AsyncIterable<Block>;
  abstract sample(reading: Reading, size: number, seed: number): Promise<{ block: Block; complete: boolean }>;
  abstract sampleClasses(reading: Reading, classes: readonly string[], size: number, seed: number): Promise<Block>;
  /** Runs a query whose result is small. It is given as a function, since an engine may rebuild it and try again. */
  protected abstract query(sql: () => string, types: readonly CellType[]): Promise<Cells[]>;
  /** All the rows before the view, as it would follow FROM. */
  protected abstract base(): string;

  async count(reading: Reading, counts: Counts): Promise<number> {
    const job = {
      dialect: this.parsers.dialect,
      from: () => this.view.over(this.base()),
      cells: (rule: ColumnRule) => this.cells(rule),
      typical: (rule: ColumnRule) => this.typical(rule),
      run: (sql: () => string, types: readonly CellType[]) => this.query(sql, types),
    };
    const { unlabelled, labels } = await countInSql(job, reading, counts);
    this.labelsSeen = labels;
    return unlabelled;
  }

  protected cells(rule: ColumnRule): Typed {
    return cellsFor(this.view.field(rule.name), rule, this.parsers);
  }

  /** The rules' columns from a query of the form `SELECT … ${rest()}`. */
  protected async fetch(rules: readonly ColumnRule[], rest: () => string): Promise<Block> {
    const cells = rules.map((rule) => this.cells(rule));
    const columns = await this.query(
      () => `SELECT ${cells.map(({ sql }) => sql).join(", ")} ${rest()}`,
      cells.map(({ type }) => type),
    );
    return this.cleaned(rules, columns);
  }

  /** Numbers have been parsed by the engine. Levels and texts are cleaned here, once for each different one. */
  protected cleaned(rules: readonly ColumnRule[], columns: readonly Cells[]): Block {
    const clean = (rule: ColumnRule, j: number) =>
      rule.type === "level" || rule.type === "text" ? new CellReader(rule).column(columns[j], () => ({})) : columns[j];
    return { length: lengthOf(columns[0]), columns: rules.map(clean) };
  }

  /** The view's cells as they are, from a query of the form `SELECT … ${rest()}`. */
  protected async look(rest: () => string): Promise<ColumnPreview[]> {
    const { fields } = this.view;
    const raw = fields.map((field) => rawCells(field, this.parsers.dialect));
    const columns = await this.query(
      () => `SELECT ${raw.map(({ sql }) => sql).join(", ")} ${rest()}`,
      raw.map(({ type }) => type),
    );
    const unsafe = (cells: Cells): boolean =>
      !isCoded(cells) &&
      cells.some((x) => Math.abs(x) > Number.MAX_SAFE_INTEGER) &&
      !cells.some((x) => Math.abs(x % 1) > 0 || Math.abs(x) > 1e20);
    const long = fields.filter((_, j) => unsafe(columns[j]));
    for (const field of long) field.long = true;
    if (long.length > 0) return this.look(rest);
    return fields.map(({ name, define, declared, kind }, j) => ({
      name,
      cells: columns[j],
      define,
      declared: kind === "time" ? { type: "date" } : declared,
    }));
  }

  /** A condition that holds for the rows of the given classes, however their labels are spelled in the table. */
  protected async ofClasses({ target }: Reading, classes: readonly string[]): Promise<string> {
    const { dialect } = this.parsers;
    const { sql, type } = this.cells(target);
    const [spellings] = this.labelsSeen
      ? [this.labelsSeen]
      : await this.query(() => `SELECT DISTINCT ${sql} FROM ${this.view.over(this.base())}`, [type]);
    const [reader, wanted] = [new CellReader(target), new Set(classes.map(looseKey))];
    const own = Array.from<string | number>(isCoded(spellings) ? spellings.levels : spellings).filter((cell) =>
      wanted.has(looseKey(reader.string(cell) ?? "")),
    );
    const literals = [...new Set(own)].map((cell) =>
      typeof cell === "string" ? dialect.text(cell) : number(cell, dialect),
    );
    return literals.length > 0 ? `${sql} IN (${literals.join(", ")})` : "FALSE";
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
}

export function lengthOf(cells: Cells): number {
  return isCoded(cells) ? cells.codes.length : cells.length;
}

export function internalFields(fields: readonly Field[]): Field[] {
  return fields.map((field, j) => ({ ...field, column: `ingenuo_raw${j}` }));
}
