/** A file in which each line is one text, commas and quotes included. */
import { coded } from "../model/block.js";
import { checkLimit } from "../model/limits.js";
import { MemoryTable } from "./memory-table.js";
import type { ReadOptions } from "./read.js";

/** A blank line is a row too, so that predictions stay beside their lines. */
export function readLines(text: string, file: string, options: ReadOptions): MemoryTable {
  const { skip = 0, columns: [name] = ["text"] } = options;
  const lines = text.split(/\r\n?|\n/).slice(skip);
  if (lines.at(-1) === "") lines.pop();
  for (const line of lines) checkLimit("cellCharacters", line.length, file);
  const columns = [{ name, cells: coded(lines), declared: { kind: "text" as const } }];
  const locate = (row: number) => ({ file, line: skip + row + 1 });
  return new MemoryTable({ name: file, columns, options, locate }, lines.length);
}
