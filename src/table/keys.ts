/** Telling a column whose values repeat only because whole rows do. */
import { isCoded } from "../model/block.js";
import type { ColumnPreview } from "./table.js";

/** In a look-up table, the commonest code has more than this many times the rows of the rarest. */
const MOST_UNEVEN = 5;

const valuesOf = ({ cells }: ColumnPreview): ArrayLike<number> => (isCoded(cells) ? cells.codes : cells);

/** Whether rows that have the same value in the column are the same in every column. */
export function isKey(column: ColumnPreview, columns: readonly ColumnPreview[]): boolean {
  const [own, others] = [valuesOf(column), columns.filter(({ origin }) => !origin).map(valuesOf)];
  const firstRows = new Map<number, number>();
  for (let row = 0; row < own.length; row++) {
    const first = firstRows.get(own[row]);
    if (first === undefined) firstRows.set(own[row], row);
    else if (!others.every((values) => Object.is(values[row], values[first]))) return false;
  }
  return true;
}

/** Copying a table gives its values `even` counts, and oversampling a class leaves most of them with the least. */
export function repeatsOf(counts: readonly number[]): { copied: boolean; even: boolean } {
  const [least, most] = [counts.reduce((a, b) => Math.min(a, b)), counts.reduce((a, b) => Math.max(a, b))];
  const even = most <= MOST_UNEVEN * least;
  return { even, copied: most > 1 && (even || counts.filter((count) => count === least).length > counts.length / 2) };
}
