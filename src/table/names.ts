import { closest } from "fastest-levenshtein";
import { error } from "../i18n/en/model.js";
import { levelFinder } from "../model/spelling.js";

/** Finds columns by name, in any letter case. A name that is not there is an error that names the nearest. */
export function columnFinder(
  columns: readonly string[],
  file?: string,
  sheets?: readonly string[],
): (name: string) => number {
  const find = levelFinder(columns);
  return (column) => {
    const index = find(column);
    if (index >= 0) return index;
    throw error("unknown-column", { file, column, nearest: closest(column, columns), sheets });
  };
}

/** The same, but `*` matches any run of characters, unless a column has exactly that name. */
export function columnsFinder(
  columns: readonly string[],
  file?: string,
  sheets?: readonly string[],
): (pattern: string) => number[] {
  const find = columnFinder(columns, file, sheets);
  const plain = (name: string): string => name.normalize("NFC").toLowerCase();
  return (pattern) => {
    if (!pattern.includes("*") || columns.includes(pattern)) return [find(pattern)];
    const pieces = plain(pattern).split("*");
    const found = columns.flatMap((name, j) => (matches(plain(name), pieces) ? [j] : []));
    return found.length > 0 ? found : [find(pattern)];
  };
}

/** `pieces` are what lies between the stars. A regular expression of many stars could take for ever. */
function matches(name: string, pieces: readonly string[]): boolean {
  let at = pieces[0].length;
  for (const piece of pieces.slice(1, -1)) {
    const found = name.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return name.startsWith(pieces[0]) && name.slice(at).endsWith(pieces[pieces.length - 1]);
}
