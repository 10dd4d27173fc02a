/** DATASUS's DBC: a DBF's header, four bytes of checksum, and its records packed by PKWare's "implode". */
// In the page, this is the package of that name.
import { Buffer } from "buffer";
import { explode } from "node-pkware";
import { error } from "../i18n/en/files.js";
import type { Unpack } from "./dbf.js";

const CHECKSUM_BYTES = 4;
/** Whether literals are coded, which in a DBC they are not, and the size of the window. */
const SETTINGS_BYTES = 2;
/** node-pkware grows its buffer in small steps, so it is quick only if given little at a time. */
const PIECE = 1 << 14;
/**
 * It also runs out of memory on damaged data that refers back to before the start. So it is first given a whole window
 * of zeros, which as literals of nine bits each are zeros too.
 */
const WINDOW = 4096;

type Callback = (failure?: unknown, output?: Uint8Array) => void;

export function dbcUnpacker(file: string): Unpack {
  // It is made to be a stream's `_transform`, and gives that stream its `_flush`. Both call back at once.
  const stream: { _flush?(callback: Callback): void } = {};
  const transform = explode().bind(stream as never) as (
    piece: Uint8Array,
    encoding: string,
    callback: Callback,
  ) => void;
  let [started, zeros] = [false, WINDOW];
  const outputOf = (work: (callback: Callback) => void): Uint8Array => {
    let result: Uint8Array | undefined;
    work((_, output) => {
      result = output;
    });
    if (!result) throw error("bad-dbc", { file });
    const skipped = Math.min(zeros, result.length);
    zeros -= skipped;
    return result.subarray(skipped);
  };
  const feed = (piece: Uint8Array): Uint8Array => outputOf((callback) => transform(Buffer.from(piece), "", callback));
  return function* (bytes, more) {
    let at = 0;
    if (!started) {
      [started, at] = [true, CHECKSUM_BYTES + SETTINGS_BYTES];
      if (bytes[CHECKSUM_BYTES] !== 0) throw error("bad-dbc", { file });
      const opening = new Uint8Array(SETTINGS_BYTES + (9 * WINDOW) / 8);
      opening.set(bytes.subarray(CHECKSUM_BYTES, at));
      yield feed(opening);
    }
    for (; at < bytes.length; at += PIECE) yield feed(bytes.subarray(at, at + PIECE));
    if (!more) yield outputOf((callback) => stream._flush?.(callback));
  };
}
