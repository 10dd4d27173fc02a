/** The portable reader: a whole file in memory, with no engine. The page uses it, and so do small files. */
import { range } from "../math/arrays.js";
import { type Coded, pick } from "../model/block.js";
import { DelimitedReader } from "./delimited.js";
import { MemoryTable } from "./memory-table.js";
import { Body, ColumnBuilder, type Records } from "./records.js";
import type { CellOptions, Declared, LayoutOptions, Preview } from "./table.js";

export interface ReadOptions extends CellOptions, LayoutOptions {
  /** Default UTF-8, or what the format declares. */
  encoding?: string;
}

/** What a reader knows of its table besides the cells, once it has read them. */
export interface About extends Pick<Preview, "delimiter" | "semicolons" | "target" | "weight" | "sheets"> {
  declared?: ReadonlyMap<string, Declared>;
  /** What the records' numbers count. */
  unit?: "line" | "row";
}

const PIECE = 1 << 20;

export function tableOfRecords(
  batches: Iterable<Records>,
  body: Body,
  file: string,
  options: ReadOptions,
  about: () => About,
): MemoryTable {
  let builder: ColumnBuilder | undefined;
  for (const batch of batches) {
    if (!body.header && batch.rows.length === 0) continue;
    const records = body.accept(batch);
    builder ??= new ColumnBuilder(body.header?.names ?? []);
    builder.add(records);
  }
  if (!body.header) body.accept({ rows: [], lines: [] });
  const built = builder ?? new ColumnBuilder(body.header?.names ?? []);
  const { declared, unit = "line", ...rest } = about();
  const columns = built.columns().map((column) => ({ ...column, declared: declared?.get(column.name) }));
  const locate = (row: number) => ({ file, [unit]: built.lineOf(row) });
  const whole = new MemoryTable({ ...rest, name: file, columns, options, locate }, built.length, body.notes());
  return built.empty.size === 0 ? whole : without(whole, built.empty);
}

/** The rows that teach something. `everyRow` still has them all, to predict. */
export function without(whole: MemoryTable, empty: ReadonlySet<number>): MemoryTable {
  const { preview, length, notes } = whole;
  const rows = range(length).filter((row) => !empty.has(row));
  const columns = preview.columns.map((column) => ({
    ...column,
    cells: { ...(column.cells as Coded), ...pick(column.cells as Coded, rows) },
  }));
  const table = new MemoryTable(
    { ...preview, columns, locate: (row) => preview.locate?.(rows[row]) ?? {} },
    rows.length,
    notes,
  );
  table.everyRow = whole;
  return table;
}

/** `progress` is told the share of the text that has been read. */
export function readDelimited(
  text: string,
  file: string,
  options: ReadOptions,
  progress?: (share: number) => void,
): MemoryTable {
  const [reader, body] = [new DelimitedReader(file, options), new Body(file, options)];
  function* batches(): Generator<Records> {
    for (let at = 0; at < text.length; at += PIECE) {
      const records = reader.read(text.slice(at, at + PIECE), at + PIECE < text.length);
      body.aligned = reader.dialect?.aligned ?? false;
      yield records;
      progress?.(Math.min(1, (at + PIECE) / text.length));
    }
  }
  return tableOfRecords(batches(), body, file, options, () => ({
    delimiter: reader.dialect?.aligned ? undefined : reader.dialect?.delimiter,
    semicolons: reader.dialect?.delimiter === ";",
  }));
}

/** One row, typed in as `column → cell`. */
export function tableOfCells(cells: ReadonlyMap<string, string>, options: CellOptions): MemoryTable {
  const one = (cell: string): Coded => ({ codes: Int32Array.of(0), levels: [cell] });
  return new MemoryTable({ columns: [...cells].map(([name, cell]) => ({ name, cells: one(cell) })), options }, 1);
}
