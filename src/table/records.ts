/** From rows of strings, whatever format they came in, to columns. */
import { error, note } from "../i18n/en/table.js";
import type { Note } from "../i18n/problem.js";
import { withRoom } from "../math/arrays.js";
import { Coder } from "../model/block.js";
import { findHeader, type Header, isBlank } from "./header.js";
import type { ColumnPreview, LayoutOptions } from "./table.js";

export interface Records {
  rows: string[][];
  /** The line on which each row starts. */
  lines: number[];
}

/** Finds the header in the first records that it is given, and from then on passes only rows of data. */
export class Body {
  header: Header | undefined;
  /** The line on which the data starts. */
  firstLine = 1;
  private readonly file: string;
  private readonly options: LayoutOptions;
  private unnamed: number[] = [];
  private unnamedCells = 0;
  private shortRows = 0;

  constructor(file: string, options: LayoutOptions, header?: Header) {
    this.file = file;
    this.options = options;
    this.header = header;
  }

  /** Each row comes out as wide as the header. */
  accept({ rows, lines }: Records): Records {
    const start = this.header ? 0 : this.readHeader({ rows, lines });
    const width = (this.header as Header).names.length;
    const kept: Records = { rows: [], lines: [] };
    for (let i = start; i < rows.length; i++) {
      const cells = rows[i];
      if (isBlank(cells)) continue;
      if (cells.length > width && !isBlank(cells.splice(width)))
        throw error("row-too-long", { file: this.file, line: lines[i], width });
      if (cells.length < width) this.shortRows++;
      while (cells.length < width) cells.push("");
      for (const j of this.unnamed) if (cells[j].trim() !== "") this.unnamedCells++;
      kept.rows.push(cells);
      kept.lines.push(lines[i]);
    }
    return kept;
  }

  notes(): Note[] {
    const { file, unnamedCells: cells, shortRows: rows } = this;
    return [
      this.header?.titles ? [note("titles-skipped", { file, lines: this.header.titles })] : [],
      cells > 0 ? [note("unnamed-columns", { file, columns: this.unnamed.length, cells })] : [],
      rows > 0 ? [note("short-rows", { file, rows })] : [],
    ].flat();
  }

  private readHeader({ rows, lines }: Records): number {
    this.header = findHeader(rows, lines, this.file, this.options);
    this.unnamed = this.header.names.flatMap((name, j) => (name === "" ? [j] : []));
    this.firstLine = lines[this.header.start] ?? lines[lines.length - 1] + 1;
    return this.header.start;
  }
}

const CACHED_ROWS = 256;

/** A cell is often the same as the one above, and then needs no look-up. */
function codeColumn(rows: readonly string[][], j: number, coder: Coder, codes: Int32Array, to: number): void {
  let above = rows[0][j];
  let code = coder.code(above);
  for (let i = 0; i < rows.length; i++) {
    const cell = rows[i][j];
    if (cell !== above) code = coder.code(cell);
    above = cell;
    codes[to + i] = code;
  }
}

/** Collects rows as coded columns, so that each different cell is later cleaned and parsed only once. */
export class ColumnBuilder {
  length = 0;
  private readonly names: readonly string[];
  private readonly coders: Coder[];
  private codes: Int32Array[];
  private lines = new Int32Array(0);

  constructor(names: readonly string[]) {
    this.names = names;
    this.coders = names.map(() => new Coder());
    this.codes = names.map(() => new Int32Array(0));
  }

  add({ rows, lines }: Records): void {
    const { length } = this;
    this.codes = this.codes.map((column) => withRoom(column, length + rows.length));
    this.lines = withRoom(this.lines, length + rows.length);
    this.lines.set(lines, length);
    for (let from = 0; from < rows.length; from += CACHED_ROWS) {
      const some = rows.slice(from, from + CACHED_ROWS);
      for (let j = 0; j < this.coders.length; j++) codeColumn(some, j, this.coders[j], this.codes[j], length + from);
    }
    this.length += rows.length;
  }

  lineOf(row: number): number {
    return this.lines[row];
  }

  /** The columns that have names. */
  columns(): ColumnPreview[] {
    const cells = (j: number) => ({ codes: this.codes[j].subarray(0, this.length), levels: this.coders[j].levels });
    return this.names.flatMap((name, j) => (name === "" ? [] : [{ name, cells: cells(j) }]));
  }
}
