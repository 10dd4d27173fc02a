/** The portable reader: a whole file in memory, with no engine. The page uses it, and so do small files. */
import type { Coded } from "../model/block.js";
import { DelimitedReader } from "./delimited.js";
import { MemoryTable } from "./memory-table.js";
import { Body, ColumnBuilder, type Records } from "./records.js";
import type { CellOptions, LayoutOptions } from "./table.js";

export type ReadOptions = CellOptions & LayoutOptions;

const PIECE = 1 << 20;

export function tableOfRecords(
  batches: Iterable<Records>,
  body: Body,
  file: string,
  options: ReadOptions,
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
  const locate = (row: number) => ({ file, line: built.lineOf(row) });
  return new MemoryTable({ name: file, columns: built.columns(), options, locate }, built.length, body.notes());
}

/** `progress` is told the share of the text that has been read. */
export function readDelimited(
  text: string,
  file: string,
  options: ReadOptions,
  progress?: (share: number) => void,
): MemoryTable {
  const reader = new DelimitedReader(file, options);
  function* batches(): Generator<Records> {
    for (let at = 0; at < text.length; at += PIECE) {
      yield reader.read(text.slice(at, at + PIECE), at + PIECE < text.length);
      progress?.(Math.min(1, (at + PIECE) / text.length));
    }
  }
  const table = tableOfRecords(batches(), new Body(file, options), file, options);
  table.preview.semicolons = reader.dialect?.delimiter === ";";
  return table;
}

/** One row, typed in as `column → cell`. */
export function tableOfCells(cells: ReadonlyMap<string, string>, options: CellOptions): MemoryTable {
  const one = (cell: string): Coded => ({ codes: Int32Array.of(0), levels: [cell] });
  return new MemoryTable({ columns: [...cells].map(([name, cell]) => ({ name, cells: one(cell) })), options }, 1);
}
