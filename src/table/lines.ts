/** A file in which each line is one text, commas and quotes included. */
import { coded } from "../model/block.js";
import { checkLimit } from "../model/limits.js";
import { MemoryTable } from "./memory-table.js";
import { type ReadOptions, without } from "./read.js";

/** A blank line teaches nothing, but is predicted too, so that predictions stay beside their lines. */
export function readLines(text: string, file: string, options: ReadOptions): MemoryTable {
  const { columns: [name] = ["text"] } = options;
  const skip = (options.skip ?? 0) + (options.header ? 1 : 0);
  const lines = text.split(/\r\n?|\n/).slice(skip);
  if (lines.at(-1) === "") lines.pop();
  for (const line of lines) checkLimit("cellCharacters", line.length, file);
  const columns = [{ name, cells: coded(lines), declared: { kind: "text" as const } }];
  const locate = (row: number) => ({ file, line: skip + row + 1 });
  const whole = new MemoryTable({ name: file, columns, options, locate }, lines.length);
  const blank = new Set(lines.flatMap((line, row) => (line.trim() === "" ? [row] : [])));
  return blank.size === 0 ? whole : without(whole, blank);
}
