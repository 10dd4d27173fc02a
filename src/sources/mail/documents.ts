/** Reading a batch of files into rows of text. */
import { readFileSync } from "node:fs";
import { decoder } from "../../table/decode.js";
import { fileError } from "../failures.js";
import { isMail, MessageSplitter } from "./mbox.js";
import { type Fields, readMessage } from "./message.js";

/** A file small enough to read whole, or a message already cut from a larger one. */
export interface Item {
  name: string;
  label: string | null;
  path?: string;
  message?: Buffer;
}

export interface Row extends Partial<Fields> {
  file: string;
  class: string | null;
}

export async function readItems(items: readonly Item[], encoding: string | undefined): Promise<Row[]> {
  const rows: Row[] = [];
  for (const { name, label, path, message } of items) {
    let bytes: Buffer;
    try {
      bytes = message ?? readFileSync(path as string);
    } catch (failure) {
      throw fileError(failure, name, "read");
    }
    if (!message && !isMail(bytes) && !/\.(eml|mbox)$/i.test(name)) {
      rows.push({ file: name, class: label, body: decoder(name, encoding)(bytes, false) });
      continue;
    }
    const messages = message ? [bytes] : new MessageSplitter(name).split(bytes, false);
    for (const [i, each] of messages.entries()) {
      const file = messages.length > 1 ? `${name}#${i + 1}` : name;
      rows.push({ file, class: label, ...(await readMessage(each, file)) });
    }
  }
  return rows;
}
