import type { Note } from "../i18n/problem.js";
import type { Block, Column } from "../model/block.js";
import type { ColumnRule } from "../model/state.js";
import { CellReader, type RawColumn } from "./cells.js";
import type { Preview, Table } from "./table.js";

/** A table whose preview is all of it. */
export class MemoryTable implements Table {
  readonly preview: Preview;
  readonly notes: Note[];
  readonly length: number;
  /** The table with its rows of empty cells too. They teach nothing, but each is owed a prediction. */
  everyRow: MemoryTable = this;
  /** Each column as it was last read, since a job may take many passes. */
  private readonly last = new Map<string, { key: string; column: Column }>();

  constructor(preview: Omit<Preview, "complete">, length: number, notes: Note[] = []) {
    this.preview = { ...preview, complete: true };
    this.length = length;
    this.notes = notes;
  }

  blocks(rules: readonly ColumnRule[]): Block[] {
    const { columns, locate, name: file } = this.preview;
    const cells = new Map(columns.map((column) => [column.name, column.cells]));
    const read = (rule: ColumnRule): Column => {
      const { name, type, missing, decimal, dates } = rule;
      const key = JSON.stringify([type, missing, decimal, dates]);
      if (this.last.get(name)?.key !== key)
        this.last.set(name, {
          key,
          column: new CellReader(rule).column(cells.get(name) as RawColumn, locate ?? (() => ({ file }))),
        });
      return this.last.get(name)?.column as Column;
    };
    return [{ length: this.length, columns: rules.map(read) }];
  }
}
