/** Reading a batch of files into rows of text. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { ID_LENGTH } from "../../model/ledger.js";
import { LIMITS } from "../../model/limits.js";
import { decoder } from "../../table/decode.js";
import { fileError } from "../failures.js";
import { fromEmlx, isDeleted, isMail, MessageSplitter, withLineFeeds } from "./mbox.js";
import { type Fields, MAIL_FIELDS, readMessage } from "./message.js";

/** A file small enough to read whole, or a message already cut from a larger one. */
export interface Item {
  name: string;
  label: string | null;
  changed: number;
  path?: string;
  message?: Uint8Array;
}

export interface Row extends Partial<Fields> {
  file: string;
  class: string | null;
  changed: number;
  date?: string;
  deleted?: boolean;
}

/** Dovecot may gzip each message, and keep its name. */
function bytesOf({ name, path, message }: Item): Buffer {
  if (message) return Buffer.from(message.buffer, message.byteOffset, message.length);
  try {
    const bytes = readFileSync(path as string);
    return bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes, { maxOutputLength: LIMITS.messageBytes }) : bytes;
  } catch (failure) {
    throw fileError(failure, name, "read");
  }
}

/**
 * For a message: the same wherever it is filed, and whatever a filter or a mail program has added to it.
 * An mbox and a Maildir end their lines, and their messages, differently.
 */
export function idOf(row: Row): string | undefined {
  if (row.subject === undefined) return undefined;
  const fields = [row.date, ...MAIL_FIELDS.map((field) => row[field])].map((field = "") => field.trim());
  return createHash("sha1").update(fields.join("\0").replaceAll("\r", "")).digest("base64url").slice(0, ID_LENGTH);
}

export async function readItems({ items, encoding }: { items: readonly Item[]; encoding?: string }): Promise<Row[]> {
  const rows: Row[] = [];
  for (const item of items) {
    const { name, label, changed, message } = item;
    const bytes = /\.emlx$/i.test(name) ? fromEmlx(bytesOf(item)) : bytesOf(item);
    if (!message && !isMail(bytes) && !/\.(emlx?|mbox)$/i.test(name)) {
      rows.push({ file: name, class: label, changed, body: decoder(name, encoding)(bytes, false) });
      continue;
    }
    const messages = message ? [bytes] : new MessageSplitter(name).split(withLineFeeds(bytes), false);
    for (const [i, each] of messages.entries()) {
      const file = messages.length > 1 ? `${name}#${i + 1}` : name;
      const fields = await readMessage(each, file);
      rows.push({ file, class: label, changed, deleted: isDeleted(each), ...fields });
    }
  }
  return rows;
}
