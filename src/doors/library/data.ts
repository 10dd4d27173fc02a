/** A program's data, as rows, columns or an Arrow table, seen as a table. */
import { error } from "../../i18n/en/model.js";
import { range } from "../../math/arrays.js";
import { type Block, type Column, type CountVector, coded, isCoded, pick } from "../../model/block.js";
import type { ColumnRule, ModelState } from "../../model/state.js";
import { CellReader, type RawColumn } from "../../table/cells.js";
import { columnFinder } from "../../table/names.js";
import type { ColumnPreview, Preview, Table } from "../../table/table.js";
import { type ArrowTable, arrowColumn, isArrow } from "./arrow.js";
import { cellIn, checkRow } from "./row.js";

export type ColumnsOf<Row> = { readonly [Name in keyof Row]: ArrayLike<Row[Name]> };
export type Data<Row = Record<string, unknown>> = readonly Row[] | ColumnsOf<Row> | ArrowTable;

const PREVIEW_ROWS = 5000;
const CACHED_ROWS = 128;

function keysOf(rows: readonly object[]): string[] {
  const names = new Set<string>();
  let usual: string[] = [];
  for (const row of rows) {
    let at = 0;
    // Rows nearly always have the same keys in the same order, which needs no hashing to confirm.
    for (const name in row) {
      if (usual[at++] === name) continue;
      usual = Object.keys(row);
      for (const key of usual) names.add(key);
      break;
    }
  }
  return [...names];
}

export class Frame implements Table {
  readonly length: number;
  readonly notes = [];
  private readonly expected: readonly string[];
  private readonly read = new WeakMap<ColumnRule, Column>();
  private shown: Preview | undefined;
  private readonly data: object;
  private readonly columns = new Map<string, RawColumn>();
  private found: readonly string[] | undefined;
  private find: ((name: string) => number) | undefined;

  /** Rows are taken to have the `expected` columns, even if every one of them leaves the cell out. */
  constructor(data: object, expected: readonly string[] = []) {
    checkRow(data);
    this.expected = expected;
    this.data = data;
    if (Array.isArray(data)) {
      data.forEach(checkRow);
      this.length = data.length;
    } else if (isArrow(data)) this.length = data.numRows;
    else {
      const lengths = Object.values(data).map((column) => (typeof column === "object" ? column?.length : undefined));
      this.length = lengths[0];
      if (!Number.isInteger(this.length) || lengths.some((length) => length !== this.length))
        throw error("bad-data", {});
    }
  }

  get names(): readonly string[] {
    const { data } = this;
    this.found ??= Array.isArray(data)
      ? [...new Set([...keysOf(data), ...this.expected])]
      : isArrow(data)
        ? data.schema.fields.map(({ name }) => name)
        : Object.keys(data);
    return this.found;
  }

  /** Rows may leave out any cell. Columns and Arrow tables must have every column that is asked for. */
  column(name: string): RawColumn {
    this.load([name]);
    return this.columns.get(name) as RawColumn;
  }

  /** A job may take many passes, and reads each column once. */
  blocks(rules: readonly ColumnRule[]): [Block] {
    const { read } = this;
    this.load(rules.map(({ name }) => name));
    for (const rule of rules)
      if (!read.has(rule))
        read.set(
          rule,
          new CellReader(rule).column(this.column(rule.name), (row) => ({ row: row + 1 })),
        );
    return [{ length: this.length, columns: rules.map((rule) => read.get(rule) as Column) }];
  }

  get preview(): Preview {
    this.shown ??= this.look();
    return this.shown;
  }

  private look(): Preview {
    this.load(this.names);
    const shown = Math.min(this.length, PREVIEW_ROWS);
    // Rows come in adjacent pairs, so that a sorted column with repeats is not mistaken for a counter.
    const rows = range(shown).map((i) =>
      shown === this.length ? i : Math.floor(((i - (i % 2)) * this.length) / shown) + (i % 2),
    );
    const distinct = [...new Set(rows)];
    const columns = this.names.map((name) => previewOf(name, this.column(name), distinct));
    return { columns, complete: shown === this.length };
  }

  labelType(name: string): ModelState["labelType"] {
    const column = this.column(name);
    return labelTypeOf(
      isCoded(column) ? "" : Array.prototype.find.call(column, (label) => label !== null && label !== undefined),
    );
  }

  private load(wanted: readonly string[]): void {
    const { data, columns } = this;
    const names = wanted.filter((name) => !columns.has(name));
    const own = (name: string): RawColumn => {
      this.find ??= columnFinder(this.names);
      const index = this.find(name);
      return isArrow(data) ? arrowColumn(data, index) : (cellIn(data, this.names[index]) as RawColumn);
    };
    const found = Array.isArray(data) ? transposed(data, names) : names.map(own);
    for (const [j, name] of names.entries()) columns.set(name, found[j]);
  }
}

/** Rows are taken a few at a time, so that they are still in cache for each next column. */
function transposed(rows: readonly object[], names: readonly string[]): unknown[][] {
  const columns = names.map(() => new Array<unknown>(rows.length));
  for (let from = 0; from < rows.length && names.length > 0; from += CACHED_ROWS) {
    const to = Math.min(rows.length, from + CACHED_ROWS);
    for (const [j, name] of names.entries()) for (let i = from; i < to; i++) columns[j][i] = cellIn(rows[i], name);
  }
  return columns;
}

export function labelTypeOf(label: unknown): ModelState["labelType"] {
  const type = typeof label;
  return type === "number" || type === "boolean" ? type : "string";
}

function previewOf(name: string, column: RawColumn, rows: number[]): ColumnPreview {
  if (isCoded(column)) return { name, cells: pick(column, rows) };
  if (ArrayBuffer.isView(column)) return { name, cells: new Float64Array(rows.map((row) => Number(column[row]))) };
  const cells = rows.map((row) => column[row]);
  const present = cells.filter((cell) => cell !== null && cell !== undefined);
  const all = (test: (cell: unknown) => boolean): boolean => present.length > 0 && present.every(test);
  const numbers = (): Float64Array => new Float64Array(cells.map((cell) => Number(cell ?? NaN)));
  if (all((cell) => typeof cell === "number" || typeof cell === "bigint")) return { name, cells: numbers() };
  if (all((cell) => cell instanceof Date)) return { name, cells: numbers(), declared: { type: "date" } };
  if (all((cell) => typeof cell === "object")) {
    const size = (present[0] as CountVector & { length?: number }).length;
    return { name, cells: coded([]), declared: { kind: "counts", size } };
  }
  const reader = new CellReader({ name, type: "level" });
  return { name, cells: coded(cells.map((cell) => (cell === "" ? null : reader.string(cell)))) };
}
