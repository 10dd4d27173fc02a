import { error } from "../i18n/en/table.js";

/** Turns a file's bytes into text, a piece at a time. Bytes that are not in the encoding are an error. */
export function decoder(file: string, encoding = "utf-8"): (bytes: Uint8Array, more: boolean) => string {
  let text: TextDecoder;
  try {
    text = new TextDecoder(encoding, { fatal: true });
  } catch {
    throw error("option-bad-encoding", { encoding });
  }
  return (bytes, more) => {
    try {
      return text.decode(bytes, { stream: more });
    } catch {
      throw error("wrong-encoding", { file, encoding });
    }
  };
}
