/** Telling mail from other files, and cutting an mbox into messages. */
import { checkLimit } from "../../model/limits.js";

/** `From sender Sat Jan  3 01:05:34 1996`, then a header. A line of prose that starts with "From" has neither. */
const ENVELOPE = /^From [^\n]{0,300}\d\d?:\d\d[^\n]{0,40}\n[!-9;-~]+:/;
const ENVELOPE_BYTES = 512;
const COMMON_HEADER =
  /^(from|to|subject|date|received|return-path|message-id|mime-version|delivered-to|content-type):/im;

export function hasEnvelope(bytes: Buffer, at = 0): boolean {
  return ENVELOPE.test(bytes.toString("latin1", at, at + ENVELOPE_BYTES));
}

export function isMail(start: Buffer): boolean {
  if (hasEnvelope(start)) return true;
  const [headers] = start.toString("latin1", 0, 16384).split(/\r?\n\r?\n/, 1);
  return /^[!#-+\--9;-~]+:/.test(headers) && COMMON_HEADER.test(headers);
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
    return messages;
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
    return this.mbox ? unescaped(message) : message;
  }
}
