/** From rows of cells, whatever format they came in, to columns. */
import { error, note } from "../i18n/en/table.js";
import type { Note } from "../i18n/problem.js";
import { withRoom } from "../math/arrays.js";
import { Coder } from "../model/block.js";
import { Foot, Repeats } from "./asides.js";
import type { Cell, FileCells } from "./cells.js";
import { findHeader, type Header, isBlank, isEmpty } from "./header.js";
import type { ColumnPreview, LayoutOptions } from "./table.js";

export interface Records<C extends Cell = Cell> {
  /** A line with nothing on it has no cells. */
  rows: C[][];
  /** The line on which each row starts. */
  lines: number[];
}

/** Finds the header in the first records that it is given, and from then on passes only rows of data. */
export class Body {
  header: Header | undefined;
  /** The line on which the data starts. */
  firstLine = 1;
  /** Absent where the format says what its columns and rows are. */
  asides: { repeats: Repeats; foot: Foot } | undefined;
  /** Columns lined up with spaces do not show which cell a short row lacks. */
  aligned = false;
  private readonly file: string;
  private readonly options: LayoutOptions;
  private unnamed: number[] = [];
  private unnamedCells = 0;
  private shortRows = 0;
  /** Rows that are a foot unless data follows them. */
  private held: Records = { rows: [], lines: [] };
  private footRows = 0;

  constructor(file: string, options: LayoutOptions, names?: string[]) {
    this.file = file;
    this.options = options;
    this.header = names && { names, start: 0, titles: 0 };
  }

  /** Each row comes out as wide as the header. */
  accept({ rows, lines }: Records): Records {
    const start = this.header ? 0 : this.readHeader({ rows, lines });
    const { asides } = this;
    const kept: Records = { rows: [], lines: [] };
    for (let i = start; i < rows.length; i++) {
      const cells = rows[i];
      if (cells.length === 0) continue;
      if (asides?.repeats.includes(cells, this.file, lines[i])) this.footRows += this.takeHeld().rows.length;
      else if (asides?.foot.takes(cells, this.held.rows.length)) {
        this.held.rows.push(cells);
        this.held.lines.push(lines[i]);
      } else {
        if (this.held.rows.length > 0) this.release(kept);
        this.keep(cells, lines[i], kept);
      }
    }
    return kept;
  }

  /** As they stand if the table ends here. */
  notes(): Note[] {
    const { file, unnamedCells: cells, shortRows: rows } = this;
    const [repeats, foot] = [this.asides?.repeats.count ?? 0, this.footRows + this.held.rows.length];
    return [
      this.header?.titles ? [note("titles-skipped", { file, lines: this.header.titles })] : [],
      repeats > 0 ? [note("headers-repeated", { file, rows: repeats })] : [],
      foot > 0 ? [note("foot-skipped", { file, line: this.held.lines[0], rows: foot })] : [],
      cells > 0 ? [note("unnamed-columns", { file, columns: this.unnamed.length, cells })] : [],
      rows > 0 ? [note("short-rows", { file, rows })] : [],
    ].flat();
  }

  private keep(cells: Cell[], line: number, kept: Records): void {
    const { file, options } = this;
    const width = (this.header as Header).names.length;
    if (cells.length > width && !isBlank(cells.splice(width))) throw error("row-too-long", { file, line, width });
    if (cells.length < width && !isBlank(cells)) {
      if (this.aligned) throw error("row-too-short", { file, line, width });
      this.shortRows++;
    }
    while (cells.length < width) cells.push("");
    for (const j of this.unnamed) if (!isEmpty(cells[j])) this.unnamedCells++;
    const { zero } = options;
    kept.rows.push(zero ? cells.map((cell) => (typeof cell === "string" && cell.trim() === zero ? "0" : cell)) : cells);
    kept.lines.push(line);
  }

  private takeHeld(): Records {
    const { held } = this;
    this.held = { rows: [], lines: [] };
    return held;
  }

  private release(kept: Records): void {
    const { rows, lines } = this.takeHeld();
    for (const [i, cells] of rows.entries()) {
      this.asides?.foot.pass(cells);
      this.keep(cells, lines[i], kept);
    }
  }

  private readHeader({ rows, lines }: Records): number {
    const header = findHeader(rows, lines, this.file, this.options);
    this.header = header;
    this.asides = { repeats: new Repeats(header), foot: new Foot(header) };
    this.unnamed = header.names.flatMap((name, j) => (name === "" ? [j] : []));
    this.firstLine = lines[header.start] ?? lines[lines.length - 1] + 1;
    return header.start;
  }
}

const CACHED_ROWS = 256;

/** A cell is often the same as the one above, and then needs no look-up. */
function codeColumn(rows: readonly Cell[][], j: number, coder: Coder<Cell>, codes: Int32Array, to: number): void {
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
  /** The rows whose cells are all empty. */
  readonly empty = new Set<number>();
  private readonly names: readonly string[];
  private readonly coders: Coder<Cell>[];
  private codes: Int32Array[];
  private lines = new Int32Array(0);

  constructor(names: readonly string[]) {
    this.names = names;
    this.coders = names.map(() => new Coder<Cell>());
    this.codes = names.map(() => new Int32Array(0));
  }

  add({ rows, lines }: Records): void {
    const { length } = this;
    this.codes = this.codes.map((column) => withRoom(column, length + rows.length));
    this.lines = withRoom(this.lines, length + rows.length);
    this.lines.set(lines, length);
    for (let i = 0; i < rows.length; i++) if (isBlank(rows[i])) this.empty.add(length + i);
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
    const cells = (j: number) => fileCells(this.codes[j].subarray(0, this.length), this.coders[j].levels);
    return this.names.flatMap((name, j) => (name === "" ? [] : [{ name, cells: cells(j) }]));
  }
}

function fileCells(codes: Int32Array, cells: readonly Cell[]): FileCells {
  if (cells.every((cell) => typeof cell === "string")) return { codes, levels: cells };
  const numbers = Float64Array.from(cells, (cell) => (typeof cell === "number" ? cell : NaN));
  return { codes, levels: cells.map(String), numbers };
}
