import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { range } from "../../math/arrays.js";
import { type Coded, cellOf } from "../../model/block.js";
import type { MemoryTable } from "../../table/memory-table.js";
import type { Scratch } from "../temporary.js";
import { csvOf, type Part, readCleanCsv, textFields } from "./scans.js";

/** A table that has been read into memory, written out again so that SQL can run on it. */
export async function memoryPart({ preview, length, notes }: MemoryTable, scratch: Scratch): Promise<Part> {
  const { columns, name = "", semicolons, locate } = preview;
  const path = scratch.file(".csv");
  function* text(): Generator<string> {
    for (let from = 0; from < length; from += 1000) {
      yield csvOf(
        range(Math.min(1000, length - from)).map((i) => columns.map(({ cells }) => cellOf(cells, from + i) as string)),
      );
    }
  }
  await pipeline(text(), createWriteStream(path));
  return {
    name,
    fields: textFields(columns.map((column) => column.name)).map((field, j) => ({
      ...field,
      declared: columns[j].declared,
    })),
    scan: readCleanCsv(path, columns.length),
    notes,
    semicolons,
    async locate(column, value) {
      const cells = columns.find((each) => each.name === column)?.cells as Coded | undefined;
      const code = cells?.levels.findIndex((cell) => cell.trim() === value) ?? -1;
      return code < 0 ? undefined : locate?.((cells as Coded).codes.indexOf(code));
    },
  };
}
