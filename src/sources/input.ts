/** One file of data: what format it is in, and its bytes and text. */
import { createReadStream } from "node:fs";
import { open, stat } from "node:fs/promises";
import { pipeline as pipe, type Readable } from "node:stream";
import { decoder } from "../table/decode.js";
import { type Format, formatOf } from "../table/formats.js";
import { fileError } from "./failures.js";
import { isMail } from "./mail/mbox.js";
import { STANDARD_INPUT } from "./paths.js";
import type { Scratch } from "./temporary.js";

export interface DataFile {
  /** What the user calls it. */
  name: string;
  path: string;
  size: number;
  format: Format | "mail";
  /** It came through a pipe, and so has no name to go by. */
  piped: boolean;
  gzip: boolean;
  /** The first bytes, unpacked. */
  start: Buffer;
}

const START_BYTES = 65536;
const PIECE_BYTES = 1 << 20;

/** Standard input and other pipes cannot be read twice, so they are first copied to a temporary file. */
export async function inputAt(
  given: string,
  scratch: Scratch,
  name = given === STANDARD_INPUT ? "stdin" : given,
): Promise<DataFile> {
  try {
    const piped = given === STANDARD_INPUT || !(await stat(given)).isFile();
    const path = piped
      ? await scratch.write(piecesOf(given === STANDARD_INPUT ? process.stdin : createReadStream(given), name))
      : given;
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
    const mail = /\.(emlx?|mbox)(\.gz)?$/i.test(name);
    const known = mail ? "mail" : formatOf(name.replace(/\.gz$/i, ""), start);
    return { name, path, size, gzip, piped, start, format: known ?? (isMail(start) ? "mail" : "delimited") };
  } catch (failure) {
    throw fileError(failure, name, "read");
  }
}

async function* piecesOf(stream: Readable, name: string): AsyncGenerator<Buffer> {
  try {
    yield* stream;
  } catch (failure) {
    throw fileError(failure, name, "read");
  }
}

export async function* bytesOf({ name, path, gzip }: Pick<DataFile, "name" | "path" | "gzip">): AsyncGenerator<Buffer> {
  const file = createReadStream(path, { highWaterMark: PIECE_BYTES });
  const stream: Readable = gzip
    ? pipe(file, (await import("node:zlib")).createGunzip({ chunkSize: PIECE_BYTES }), () => {})
    : file;
  yield* piecesOf(stream, name);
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

/** Undefined as soon as the file proves longer than `most` bytes, unpacked. */
export async function wholeBytes(input: DataFile, most: number): Promise<Buffer | undefined> {
  if (input.size > most) return undefined;
  const pieces: Buffer[] = [];
  let size = 0;
  for await (const piece of bytesOf(input)) {
    size += piece.length;
    if (size > most) return undefined;
    pieces.push(piece);
  }
  return Buffer.concat(pieces);
}
