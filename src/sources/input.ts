/** One file of data: what format it is in, and its bytes and text. */
import { createReadStream, createWriteStream } from "node:fs";
import { open, stat } from "node:fs/promises";
import { pipeline as pipe, type Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { error } from "../i18n/en/files.js";
import { decoder } from "../table/decode.js";
import { fileError } from "./failures.js";
import { isMail } from "./mail/mbox.js";
import type { Scratch } from "./temporary.js";

export type Format = "delimited" | "parquet" | "json" | "workbook" | "arff" | "mail";

export interface DataFile {
  /** What the user calls it. */
  name: string;
  path: string;
  size: number;
  format: Format;
  gzip: boolean;
  /** The first bytes, unpacked. */
  start: Buffer;
}

const START_BYTES = 65536;
const PIECE_BYTES = 1 << 20;
export const STANDARD_INPUT = "-";

/** The paths that DATA names. A file that exists is just that file, whatever is in its name; otherwise it may be a glob. */
export async function pathsOf(data: string): Promise<string[]> {
  if (data === STANDARD_INPUT || (await stat(data).catch(() => undefined))) return [data];
  const found = /[*?[{]/.test(data) ? await (await import("tinyglobby")).glob(data, { expandDirectories: false }) : [];
  if (found.length === 0) throw error("file-not-found", { file: data });
  return found.sort();
}

/** Standard input and other pipes cannot be read twice, so they are first copied to a temporary file. */
export async function inputAt(given: string, scratch: Scratch): Promise<DataFile> {
  const name = given === STANDARD_INPUT ? "stdin" : given;
  try {
    let path = given;
    if (given === STANDARD_INPUT || !(await stat(given)).isFile()) {
      path = scratch.file();
      await pipeline(given === STANDARD_INPUT ? process.stdin : createReadStream(given), createWriteStream(path));
    }
    const handle = await open(path);
    const [{ size }, { buffer, bytesRead }] = await Promise.all([
      handle.stat(),
      handle.read(Buffer.alloc(START_BYTES), 0, START_BYTES, 0),
    ]).finally(() => handle.close());
    let start: Buffer = buffer.subarray(0, bytesRead);
    const gzip = start[0] === 0x1f && start[1] === 0x8b;
    if (gzip) {
      const { constants, gunzipSync } = await import("node:zlib");
      start = gunzipSync(start.subarray(0, 8192), { finishFlush: constants.Z_SYNC_FLUSH }).subarray(0, START_BYTES);
    }
    return { name, path, size, gzip, start, format: formatOf(name.replace(/\.gz$/i, ""), start) };
  } catch (failure) {
    throw fileError(failure, name, "read");
  }
}

const EXTENSIONS: [RegExp, Format][] = [
  [/\.(csv|tsv)$/i, "delimited"],
  [/\.(parquet|pq)$/i, "parquet"],
  [/\.(json|jsonl|ndjson)$/i, "json"],
  [/\.xls[xm]$/i, "workbook"],
  [/\.arff$/i, "arff"],
  [/\.(eml|mbox)$/i, "mail"],
];

/** By extension. Standard input has none, so there, as for other names, the first bytes decide. */
function formatOf(name: string, start: Buffer): Format {
  const named = EXTENSIONS.find(([extension]) => extension.test(name));
  if (named) return named[1];
  const text = start.toString("latin1").replace(/^\xEF\xBB\xBF/, "");
  if (text.startsWith("PAR1")) return "parquet";
  if (text.startsWith("PK\x03\x04")) return "workbook";
  if (/^\s*(\[\s*)?\{\s*"/.test(text)) return "json";
  if (/^[%@]/.test(text.trimStart()) && /^@relation\b/im.test(text)) return "arff";
  return isMail(start) ? "mail" : "delimited";
}

export async function* bytesOf({ name, path, gzip }: Pick<DataFile, "name" | "path" | "gzip">): AsyncGenerator<Buffer> {
  const file = createReadStream(path, { highWaterMark: PIECE_BYTES });
  const stream: Readable = gzip
    ? pipe(file, (await import("node:zlib")).createGunzip({ chunkSize: PIECE_BYTES }), () => {})
    : file;
  try {
    yield* stream;
  } catch (failure) {
    throw fileError(failure, name, "read");
  }
}

/** The file's text in pieces of about a megabyte, each with whether another follows. */
export async function* textOf(
  input: DataFile,
  encoding: string | undefined,
): AsyncGenerator<[piece: string, more: boolean]> {
  const decode = decoder(input.name, encoding);
  let held = "";
  for await (const bytes of bytesOf(input)) {
    if (held.length >= PIECE_BYTES / 2) {
      yield [held, true];
      held = "";
    }
    held += decode(bytes, true);
  }
  yield [held + decode(new Uint8Array(0), false), false];
}

/** Undefined as soon as the text proves longer than `most` characters. */
export async function wholeText(
  input: DataFile,
  encoding: string | undefined,
  most: number,
): Promise<string | undefined> {
  let text = "";
  for await (const [piece] of textOf(input, encoding)) {
    text += piece;
    if (text.length > most) return undefined;
  }
  return text;
}
