/** Telling mail from other files, and cutting an mbox into messages. */
import { firstNotBelow } from "../../math/arrays.js";
import { checkLimit, LIMITS } from "../../model/limits.js";

/**
 * `From sender Sat Jan  3 01:05:34 1996`, then a header. Thunderbird may write `From - ` or `From ` alone.
 * A line of prose that starts with "From" is neither.
 */
const ENVELOPE = /^From (?:[^\n]{0,300}\d\d?:\d\d[^\n]{0,40}|(?:-|\S{1,200}@\S{1,99})? {0,9}\r?)\n[!-9;-~]+:/;
export const ENVELOPE_BYTES = 512;
const COMMON_HEADER =
  /^(from|to|subject|date|received|return-path|message-id|mime-version|delivered-to|content-type):/im;

export function hasEnvelope(bytes: Buffer, at = 0): boolean {
  return ENVELOPE.test(bytes.toString("latin1", at, at + ENVELOPE_BYTES));
}

/** Old Macs ended lines with a carriage return alone. */
export function withLineFeeds(bytes: Buffer): Buffer {
  return bytes.includes(10) ? bytes : Buffer.from(bytes.map((byte) => (byte === 13 ? 10 : byte)));
}

function headersOf(message: Buffer): string {
  const end = message.subarray(0, 16384).indexOf("\n\n");
  return message.toString("latin1", 0, end < 0 ? 16384 : end + 2).split(/\r?\n\r?\n/, 1)[0];
}

export function isMail(start: Buffer): boolean {
  if (hasEnvelope(start)) return true;
  const headers = headersOf(start);
  return /^[!#-+\--9;-~]+:/.test(headers) && COMMON_HEADER.test(headers);
}

/** An mbox keeps a deleted message until it is compacted, and an IMAP server may keep a message of its own there. */
export function isDeleted(message: Buffer): boolean {
  const headers = hasEnvelope(message) ? headersOf(message) : "";
  const status = /^X-Mozilla-Status: *([\da-f]{4})/im.exec(headers)?.[1] ?? "0";
  return (Number.parseInt(status, 16) & 8) !== 0 || /^(X-Status: *[AFT]*D|X-IMAP: *\d+ \d+)/m.test(headers);
}

/** Apple Mail's .emlx: the message's length on a line, the message, and then a list of its properties. */
export function fromEmlx(bytes: Buffer): Buffer {
  const [line = "", length = bytes.length] = /^(\d+) *\n/.exec(bytes.toString("latin1", 0, 20)) ?? [];
  return bytes.subarray(line.length, line.length + Number(length));
}

/** How long a message is by its Content-Length, which some mboxes have instead of escaping lines that start with "From ". */
function statedLength(message: Buffer): number {
  const headers = headersOf(message);
  const length = Number(/^Content-Length: *(\d+)/im.exec(headers)?.[1] ?? 0);
  return length <= LIMITS.messageBytes ? headers.length + (message[headers.length] === 13 ? 4 : 2) + length : 0;
}

/** The blank lines that may follow a message. */
const MOST_PADDING = 4;

/** Puts together the stretches between envelope lines that are one message, where its stated length ends with one of them. */
class Joiner {
  private stretches: Buffer[] = [];
  /** Where each ends in the file. */
  private ends: number[] = [];

  join(found: readonly Buffer[], more: boolean): Buffer[] {
    const { stretches, ends } = this;
    for (const stretch of found) {
      stretches.push(stretch);
      ends.push((ends.at(-1) ?? 0) + stretch.length);
    }
    const messages: Buffer[] = [];
    let first = 0;
    while (first < stretches.length) {
      const end = ends[first] - stretches[first].length + statedLength(stretches[first]);
      const last = Math.max(first, firstNotBelow(ends, end));
      if (last === ends.length && more) break;
      const joins = last > first && ends[last] - end <= MOST_PADDING;
      messages.push(joins ? Buffer.concat(stretches.slice(first, last + 1)) : unescaped(stretches[first]));
      first = joins ? last + 1 : first + 1;
    }
    [this.stretches, this.ends] = [stretches.slice(first), ends.slice(first)];
    return messages;
  }
}

/** Undoes the `>` that an mbox puts before body lines which start with "From ". */
function unescaped(message: Buffer): Buffer {
  return message.includes(">From ")
    ? Buffer.from(message.toString("latin1").replace(/^>(>*From )/gm, "$1"), "latin1")
    : message;
}

/** Cuts a file into messages, a piece at a time. A file that does not start with an envelope line is one message. */
export class MessageSplitter {
  private readonly file: string;
  /** The current message so far, and the bytes after it that have not been searched. */
  private held: Buffer[] = [];
  private heldBytes = 0;
  private tail: Buffer = Buffer.alloc(0);
  private mbox: boolean | undefined;
  private readonly joiner = new Joiner();

  constructor(file: string) {
    this.file = file;
  }

  /** The messages that this piece completes. */
  split(piece: Buffer, more: boolean): Buffer[] {
    const bytes = this.tail.length > 0 ? Buffer.concat([this.tail, piece]) : piece;
    const searchable = more ? Math.max(0, bytes.length - ENVELOPE_BYTES - 1) : bytes.length;
    if (searchable > 0) this.mbox ??= hasEnvelope(bytes);
    const messages: Buffer[] = [];
    let start = 0;
    for (
      let at = this.mbox ? bytes.indexOf("\nFrom ") : -1;
      at >= 0 && at < searchable;
      at = bytes.indexOf("\nFrom ", at + 1)
    ) {
      if (!hasEnvelope(bytes, at + 1)) continue;
      messages.push(this.finish(bytes.subarray(start, at + 1)));
      start = at + 1;
    }
    this.tail = bytes.subarray(searchable);
    if (more) this.hold(bytes.subarray(start, searchable));
    else if (this.heldBytes + bytes.length > start) messages.push(this.finish(bytes.subarray(start)));
    return this.mbox ? this.joiner.join(messages, more) : messages;
  }

  private hold(bytes: Buffer): void {
    this.held.push(bytes);
    this.heldBytes += bytes.length;
    checkLimit("messageBytes", this.heldBytes, this.file);
  }

  private finish(last: Buffer): Buffer {
    this.hold(last);
    const message = this.held.length === 1 ? last : Buffer.concat(this.held);
    [this.held, this.heldBytes] = [[], 0];
    return message;
  }
}
