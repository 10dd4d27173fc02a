/** What every SQL engine's table has in common. An engine supplies its rows, its sampling and a way to run a query. */
import type { Note } from "../../i18n/problem.js";
import { type Block, isCoded } from "../../model/block.js";
import { looseKey } from "../../model/spelling.js";
import type { ColumnRule, Reading } from "../../model/state.js";
import { CellReader } from "../../table/cells.js";
import type { ColumnPreview, Preview } from "../../table/table.js";
import type { Drawn, Engine, Source } from "../../train/engine.js";
import { number } from "./dialect.js";
import {
  type Cells,
  type CellType,
  cellsFor,
  type Field,
  type Parsers,
  rawCells,
  type Typed,
  type View,
} from "./view.js";

/** How many rows are looked at to judge the columns. */
export function previewRows(columns: number): number {
  return Math.max(200, Math.min(2500, Math.floor(200_000 / columns)));
}

export abstract class SqlSource implements Source, Engine {
  readonly notes: Note[] = [];
  preview: Preview = { columns: [], complete: false };
  /** The labels as the table spells them, where counting has shown that. */
  protected labelsSeen: Cells | undefined;
  protected abstract view: View;
  protected abstract readonly parsers: Parsers;

  get engine(): Engine {
    return this;
  }

  abstract blocks(rules: readonly ColumnRule[]): AsyncIterable<Block>;
  abstract draw(reading: Reading, size: number, seed: number): Promise<Drawn & { complete: boolean }>;
  abstract drawClasses(reading: Reading, classes: readonly string[], size: number, seed: number): Promise<Drawn>;
  /** Runs a query whose result is small. */
  protected abstract query(sql: string, types: readonly CellType[]): Promise<Cells[]>;
  /** All the rows before the view, as it would follow FROM. */
  protected abstract base(): string;

  protected cells(rule: ColumnRule): Typed {
    return cellsFor(this.view.field(rule.name), rule, this.parsers);
  }

  /** Numbers have been parsed by the engine. Levels and texts are cleaned here, once for each different one. */
  protected cleaned(rules: readonly ColumnRule[], columns: readonly Cells[]): Block {
    const clean = (rule: ColumnRule, j: number) =>
      rule.type === "date" ? columns[j] : new CellReader(rule).column(columns[j], () => ({}));
    return { length: lengthOf(columns[0]), columns: rules.map(clean) };
  }

  /** The view's cells as they are, from a query of the form `SELECT … ${rest}`. */
  protected async look(rest: string): Promise<ColumnPreview[]> {
    const { fields } = this.view;
    const raw = fields.map((field) => rawCells(field, this.parsers.dialect));
    const columns = await this.query(
      `SELECT ${raw.map(({ sql }) => sql).join(", ")} ${rest}`,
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
      : await this.query(`SELECT DISTINCT ${sql} FROM ${this.view.over(this.base())}`, [type]);
    const [reader, wanted] = [new CellReader(target), new Set(classes.map(looseKey))];
    const own = Array.from<string | number>(isCoded(spellings) ? spellings.levels : spellings).filter((cell) =>
      wanted.has(looseKey(reader.string(cell) ?? "")),
    );
    const literals = [...new Set(own)].map((cell) =>
      typeof cell === "string" ? dialect.text(cell) : number(cell, dialect),
    );
    return literals.length > 0 ? `${sql} IN (${literals.join(", ")})` : "FALSE";
  }
}

export function lengthOf(cells: Cells): number {
  return isCoded(cells) ? cells.codes.length : cells.length;
}

export function internalFields(fields: readonly Field[]): Field[] {
  return fields.map((field, j) => ({ ...field, column: `ingenuo_raw${j}` }));
}
