/** Dates in a declared format, written in the letters of Java's SimpleDateFormat, as ARFF has it. */
import { formatDate, MILLISECONDS_A_DAY, parseDate } from "./dates.js";

const NUMERIC = "yMdHhmsS";
const WORDS: Record<string, string> = { M: "\\p{L}+", E: "\\p{L}+", a: "[ap]m", z: "\\S+", Z: "\\S+", X: "\\S+" };

/** A function from a cell to its date in ISO 8601, if it has one. Undefined for a pattern with other letters. */
export function dateReader(pattern: string): ((cell: string) => string | undefined) | undefined {
  const pieces = pattern.match(/([a-zA-Z])\1*|'[^']*'|./g) ?? [];
  const isNumber = (piece = ""): boolean => NUMERIC.includes(piece[0]) && !piece.startsWith("MMM");
  const letters: string[] = [];
  let source = "";
  for (const [i, piece] of pieces.entries()) {
    if (!/^[a-z]/i.test(piece)) {
      source += (piece.replaceAll("'", "") || "'").replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
      continue;
    }
    if (letters.includes(piece[0]) || !(isNumber(piece) || piece[0] in WORDS)) return undefined;
    letters.push(piece[0]);
    // As in Java, the number of letters matters only where two numbers touch.
    source += `(${isNumber(piece) ? `\\d{${isNumber(pieces[i + 1]) ? piece.length : "1,4"}}` : WORDS[piece[0]]})`;
  }
  const layout = new RegExp(`^${source}$`, "iu");
  return (cell) => {
    const found = cell.length <= 100 && layout.exec(cell.trim());
    if (!found) return undefined;
    const parts = Object.fromEntries(letters.map((letter, i) => [letter, found[i + 1]]));
    const { y = "1970", M = "1", d = "1", H, h = "0", m = "0", s = "0", S = "0", a = "", z, Z, X } = parts;
    const clock = `${H ?? h}:${m.padStart(2, "0")}:${s.padStart(2, "0")}${a} ${z ?? Z ?? X ?? "z"}`;
    const days = parseDate(`${d}/${M}/${y} ${clock}`, "day-first") + Number(S) / MILLISECONDS_A_DAY;
    return Number.isNaN(days) ? undefined : formatDate(days);
  };
}
