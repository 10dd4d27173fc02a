import { closest } from "fastest-levenshtein";
import { error } from "../i18n/en/model.js";
import { levelFinder } from "../model/spelling.js";

/** Finds columns by name, in any letter case. A name that is not there is an error that names the nearest. */
export function columnFinder(columns: readonly string[], file?: string): (name: string) => number {
  const find = levelFinder(columns);
  return (column) => {
    const index = find(column);
    if (index >= 0) return index;
    throw error("unknown-column", { file, column, nearest: closest(column, columns) });
  };
}
