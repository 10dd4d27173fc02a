/** Writing to a stream that belongs to someone else, such as standard output. */
import { fstatSync, writeFileSync } from "node:fs";
import type { Writable } from "node:stream";
import { promisify } from "node:util";
import { error } from "../i18n/en/files.js";

/** Resolves when all of the data has been taken. A reader that has gone shows as the system's EPIPE. */
export async function writeAll(stream: Writable, data: string | Uint8Array): Promise<void> {
  const standard = stream === process.stdout;
  try {
    // Node's stream takes a short write to a file for a whole one, so a disk that filled would go unnoticed.
    if (standard && fstatSync(1).isFile()) writeFileSync(1, data);
    else await promisify<string | Uint8Array, void>(stream.write.bind(stream))(data);
  } catch (failure) {
    const { code } = failure as NodeJS.ErrnoException;
    throw standard && code && code !== "EPIPE" ? error("output-cut-short", { cause: code }) : failure;
  }
}
