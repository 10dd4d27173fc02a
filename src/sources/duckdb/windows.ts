/** Sampling a large text file without reading it all. */
import { readSync } from "node:fs";
import { open } from "node:fs/promises";
import { range } from "../../math/arrays.js";
import { seededRandom } from "../../math/random.js";
import type { Scratch } from "../temporary.js";

/** Below this size every row is numbered and sampled, exactly as in memory. */
const WINDOWS_FROM_BYTES = 50_000_000;
const MOST_WINDOWS = 1500;

/** Plain UTF-8 text that has one row a line, and so can be read from any point. */
export interface Seekable {
  path: string;
  /** Where the rows start. */
  start: number;
  rowBytes: number;
}

/**
 * Reads a short window at a random point of each equal stretch of the file, so that sorted rows are all represented.
 * Returns a file of about that many rows, or undefined where reading everything is as good.
 */
export async function windowsOf(
  { path, start, rowBytes }: Seekable,
  rows: number,
  seed: number,
  scratch: Scratch,
): Promise<string | undefined> {
  const handle = await open(path);
  try {
    const { size } = await handle.stat();
    const windows = Math.min(MOST_WINDOWS, Math.ceil(rows / 4));
    const stretch = (size - start) / windows;
    const [own, overhang] = [Math.ceil((rows / windows) * rowBytes), Math.ceil(8 * rowBytes)];
    if (size < WINDOWS_FROM_BYTES || 4 * own > stretch) return undefined;
    const random = seededRandom(seed);
    const pieces = range(windows).map((i) => {
      const buffer = Buffer.allocUnsafe(own + overhang);
      const window = buffer.subarray(
        0,
        readSync(handle.fd, buffer, 0, buffer.length, Math.floor(start + i * stretch + random() * (stretch - own))),
      );
      // The rows that start within the window's own bytes, whatever their length.
      const end = window.indexOf(10, own);
      return window.subarray(window.indexOf(10) + 1, (end < 0 ? window.lastIndexOf(10) : end) + 1);
    });
    return await scratch.write([Buffer.concat(pieces)], ".csv");
  } finally {
    await handle.close();
  }
}
