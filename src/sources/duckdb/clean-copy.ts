/** Rows that the portable reader has read, written out so that DuckDB can scan them. */
import { stat } from "node:fs/promises";
import type { Cell } from "../../table/cells.js";
import type { Scratch } from "../temporary.js";
import { CLEAN, LINE_BYTES, type Part, readCsv } from "./scans.js";
import { windowsOf } from "./windows.js";

type Rows = readonly (readonly Cell[])[];

export type CleanCopy = Required<Pick<Part, "scan" | "excerpt">>;

export async function cleanCopy(
  batches: Iterable<Rows> | AsyncIterable<Rows>,
  width: number,
  scratch: Scratch,
): Promise<CleanCopy> {
  let [count, serial, longest] = [0, false, false];
  const written = (cell: Cell): Cell => {
    if (typeof cell !== "string" || !/[",\r\n]/.test(cell)) return cell;
    serial ||= /[\r\n]/.test(cell);
    return `"${cell.replaceAll('"', '""')}"`;
  };
  async function* text(): AsyncGenerator<string> {
    for await (const rows of batches) {
      // A row of one empty cell is not an empty line.
      const lines = rows.map((cells) => `${cells.map(written).join(",") || '""'}\n`);
      count += lines.length;
      longest ||= lines.some(({ length }) => 3 * length >= LINE_BYTES.usual);
      yield lines.join("");
    }
  }
  const path = await scratch.write(text(), ".csv");
  const seekable = { path, start: 0, rowBytes: (await stat(path)).size / Math.max(1, count) };
  return {
    scan: readCsv(path, width, CLEAN, { serial, longest }),
    async excerpt(rows, seed) {
      const windows = serial ? undefined : await windowsOf(seekable, rows, seed, scratch);
      return windows && readCsv(windows, width, CLEAN, { serial: true, longest });
    },
  };
}
