import { error } from "../../i18n/en/model.js";
import type { Block, Column, CountVector } from "../../model/block.js";
import type { ColumnRule } from "../../model/state.js";
import { CellReader } from "../../table/cells.js";

/** A row that lacks `constructor` or `toString` must not find them on Object.prototype. */
export function cellIn(row: object, name: string): unknown {
  const cell = (row as Record<string, unknown>)[name];
  return (typeof cell === "function" || name === "__proto__") && !Object.hasOwn(row, name) ? undefined : cell;
}

export function checkRow(row: unknown): asserts row is object {
  if (typeof row !== "object" || row === null) throw error("bad-data", {});
}

const [PRESENT, ABSENT] = [Int32Array.of(0), Int32Array.of(-1)];

/** Makes a block of one row. Its arrays are used again for the next row, since allocating them costs more than scoring. */
export class RowReader {
  private readonly readers: CellReader[];
  private readonly numbers: Float64Array[];

  constructor(rules: readonly ColumnRule[]) {
    this.readers = rules.map((rule) => new CellReader(rule));
    this.numbers = rules.map(() => new Float64Array(1));
  }

  /** A string is the row that has it as its one text. */
  rowOf(given: unknown): object {
    if (typeof given !== "string") {
      checkRow(given);
      return given;
    }
    const { readers } = this;
    if (readers.length === 1 && readers[0].rule.type === "text") return { [readers[0].rule.name]: given };
    throw error("row-needed", { columns: readers.map(({ rule }) => rule.name) });
  }

  read(given: unknown): Block {
    const row = this.rowOf(given);
    return {
      length: 1,
      columns: this.readers.map((reader, j) => this.column(reader, cellIn(row, reader.rule.name), j)),
    };
  }

  private column(reader: CellReader, cell: unknown, j: number): Column {
    const { type } = reader.rule;
    if (type === "text") return [reader.string(cell)];
    if (type === "vector") return reader.column([cell], () => ({})) as (CountVector | null)[];
    if (type === "level") {
      const level = reader.string(cell);
      return level === null ? { codes: ABSENT, levels: [] } : { codes: PRESENT, levels: [level] };
    }
    const value = reader.number(cell);
    if (value === undefined) throw reader.refusal(cell, {});
    this.numbers[j][0] = value;
    return this.numbers[j];
  }
}
