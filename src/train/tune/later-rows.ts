/** Tuning for later rows. A message's neighbours share its route and its sender, and next month's mail will not. */
import { indexOfLargest, range } from "../../math/arrays.js";
import { cellOf } from "../../model/block.js";
import type { Preview } from "../../table/table.js";
import type { Basis } from "./trial.js";

const FOLDS = 5;
/** With more of a class than this in one fold, the others could not stand for it. */
const MOST_IN_A_FOLD = 0.6;

/**
 * Even whole groups that are held out share the owner's servers and the season, so no fold can say how far circumstances
 * will hold. The model is a mix of one that is fitted without them, and this share of one that is fitted with them.
 */
export const CIRCUMSTANCES_HOLD = 0.25;

/** What a table says of how later rows will differ. */
export interface LaterRows {
  circumstantial: readonly string[];
  groupOf: NonNullable<Preview["groupOf"]>;
}

export function laterRowsOf({ columns, groupOf }: Preview): LaterRows | undefined {
  return (
    groupOf && { groupOf, circumstantial: columns.filter((column) => column.circumstantial).map(({ name }) => name) }
  );
}

export function forLaterRows(basis: Basis, later: LaterRows | undefined): Basis {
  if (!later) return basis;
  const [{ features }, { circumstantial: names, groupOf }] = [basis.counts, later];
  const doubted = features.filter(({ name }) => names.includes(name));
  const circumstantial = doubted.length > 0 && doubted.length < features.length ? new Set(doubted) : undefined;
  return { ...basis, circumstantial, folds: foldsByGroup(basis, groupOf) };
}

/** Each row's fold. Undefined unless groups hold several rows, and every class is spread over the folds. */
function foldsByGroup({ block, classes, counts }: Basis, groupOf: LaterRows["groupOf"]): Uint8Array | undefined {
  const groups = new Map<string | number, number[]>();
  for (let row = 0; row < block.length; row++) {
    const cell = (name: string): string => {
      const column = block.columns[counts.columns.indexOf(name)];
      return String((column && cellOf(column, row)) ?? "");
    };
    const key = groupOf(cell) ?? row;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(row);
  }
  if (groups.size === block.length) return undefined;

  const folds = new Uint8Array(block.length);
  const sizes = counts.classes.map(() => range(FOLDS).fill(0));
  for (const rows of [...groups.values()].sort((a, b) => b.length - a.length)) {
    const crowding = range(FOLDS).map((fold) => rows.reduce((total, row) => total + sizes[classes[row]][fold], 0));
    const fold = indexOfLargest(crowding.map((crowd) => -crowd));
    for (const row of rows) {
      folds[row] = fold;
      sizes[classes[row]][fold]++;
    }
  }
  const spread = sizes.every((own) => Math.max(...own) <= MOST_IN_A_FOLD * own.reduce((a, b) => a + b));
  return spread ? folds : undefined;
}
