/** A large DBF or DBC file. The portable reader streams its records into a clean copy for DuckDB to scan. */
import { asTheyAre, DbfReader } from "../../table/dbf.js";
import type { Records } from "../../table/records.js";
import { bytesOf, type DataFile } from "../input.js";
import type { SourceOptions } from "../source.js";
import type { Scratch } from "../temporary.js";
import { cleanCopy } from "./clean-copy.js";
import { anyFilled, type Part, textFields } from "./scans.js";

export async function dbfPart(input: DataFile, options: SourceOptions, scratch: Scratch): Promise<Part> {
  const { name, start, format } = input;
  const { dbcUnpacker } = await import("../../table/dbc.js");
  async function* batches(reader: DbfReader): AsyncGenerator<Records> {
    const unpack = format === "dbc" ? dbcUnpacker(name) : asTheyAre;
    const read = function* (bytes: Uint8Array, more: boolean): Generator<Records> {
      for (const piece of unpack(bytes, more)) yield reader.body.accept(reader.read(piece));
    };
    let header = reader.sizes.header;
    for await (const bytes of bytesOf(input)) {
      if (bytes.length > header) yield* read(bytes.subarray(header), true);
      header = Math.max(0, header - bytes.length);
    }
    yield* read(new Uint8Array(0), false);
    reader.end();
  }
  const reader = new DbfReader(start, name, options);
  async function* all(): AsyncGenerator<Records["rows"]> {
    for await (const { rows, lines } of batches(reader)) {
      yield rows;
      if (lines.length > 0) options.progress?.(lines[0] / reader.sizes.records);
    }
  }
  const names = reader.body.header?.names ?? [];
  const fields = textFields(names).map((field) => ({ ...field, declared: reader.declared.get(field.name) }));
  return {
    name,
    fields,
    ...(await cleanCopy(all(), names.length, scratch)),
    filled: anyFilled(fields.map(({ column }) => column)),
    notes: reader.notes,
    async locate(column, value) {
      const j = names.indexOf(column);
      for await (const { rows, lines } of batches(new DbfReader(start, name, options))) {
        const found = rows.findIndex((cells) => cells[j] === value);
        if (found >= 0) return { file: name, row: lines[found] };
      }
      return undefined;
    },
  };
}
