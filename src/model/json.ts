import { error } from "../i18n/en/model.js";
import { checkLimit } from "./limits.js";
import { FORMAT } from "./save.js";

/** Parses a model file's text. Depth is checked first, since parsing millions of open brackets takes gigabytes. */
export function parseModel(text: string): unknown {
  checkLimit("jsonDepth", jsonDepth(text), "");
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    throw error(text.slice(0, 100).includes(`"${FORMAT}"`) ? "model-truncated" : "not-a-model", {});
  }
}

const NUMBERS = /[\d,]+/y;

/** The closing quote is the first that has an even number of backslashes before it. */
function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(at - backslashes - 1) === 0x5c) backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

/** How deeply JSON text nests. It need not be whole. */
export function jsonDepth(text: string): number {
  let [depth, deepest] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit >= 0x30 && unit <= 0x39) {
      // Most of a large table's model is lists of numbers, which a pattern passes over quickly.
      NUMBERS.lastIndex = at;
      NUMBERS.test(text);
      at = NUMBERS.lastIndex - 1;
    } else if (unit === 0x22) at = endOfString(text, at);
    // Brackets and braces differ only in this bit.
    else if ((unit | 0x20) === 0x7b) deepest = Math.max(deepest, ++depth);
    else if ((unit | 0x20) === 0x7d) depth--;
  }
  return deepest;
}
