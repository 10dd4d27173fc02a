/** Folds for tuning that keep the messages of a list or a sender together. */
import { indexOfLargest, range } from "../../math/arrays.js";
import { groupOfMessage } from "./message.js";

const FOLDS = 5;
/** With more of a class than this in one fold, the others could not stand for it. */
const MOST_IN_A_FOLD = 0.6;

/** Each row's fold. Undefined unless groups hold several rows, and every class is spread over the folds. */
export function foldsByGroup(
  cell: (row: number, field: string) => string,
  classes: Int32Array,
  classCount: number,
): Uint8Array | undefined {
  const groups = new Map<string | number, number[]>();
  for (let row = 0; row < classes.length; row++) {
    const key = groupOfMessage((field) => cell(row, field)) ?? row;
    groups.getOrInsert(key, []).push(row);
  }
  if (groups.size === classes.length) return undefined;

  const folds = new Uint8Array(classes.length);
  const sizes = range(classCount).map(() => range(FOLDS).fill(0));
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
