import type { MemoryTable } from "../../table/memory-table.js";
import type { DataFile } from "../input.js";
import type { Look, SourceOptions } from "../source.js";
import type { Scratch } from "../temporary.js";
import { CsvPart } from "./csv-part.js";
import { Database } from "./database.js";
import { memoryPart } from "./memory-part.js";
import type { Part } from "./scans.js";
import { DuckSource } from "./source.js";
import { typedPart } from "./typed-part.js";

/** `tables` has the inputs that have been read into memory already. */
export async function openInDuckDb(
  name: string,
  inputs: readonly DataFile[],
  tables: readonly (MemoryTable | undefined)[],
  options: SourceOptions,
  look: Look,
  scratch: Scratch,
): Promise<DuckSource> {
  const database = await Database.open(scratch, options.progress);
  try {
    const parts: Part[] = [];
    for (const [i, input] of inputs.entries()) {
      const table = tables[i];
      if (table) parts.push(await memoryPart(table, scratch));
      else
        parts.push(
          await (input.format === "delimited"
            ? new CsvPart(input, options, scratch).open()
            : typedPart(input, database)),
        );
    }
    const source = await new DuckSource(database, parts, { ...options, ...tables[0]?.preview.options }).open(
      name,
      look,
    );
    source.preview.target = tables[0]?.preview.target;
    return source;
  } catch (failure) {
    database.close();
    throw failure;
  }
}
