import { withRoom } from "../../math/arrays.js";

/** A text or a count vector, as term ids. An id may repeat, and −1 is a term that the model lacks. */
export interface Document {
  ids: Int32Array;
  length: number;
  /** How many times each entry counts. Absent means once. */
  times?: Float64Array;
}

let seen = new Int32Array(256);

/** Keeps the first of each id. The set is sized to the document, not the vocabulary, so it stays in cache. */
export function dropRepeats(document: Document): void {
  const { ids, length } = document;
  const shift = Math.clz32(2 * length + 1);
  const mask = -1 >>> shift;
  seen = withRoom(seen, mask + 1);
  const set = seen.fill(-1, 0, mask + 1);
  let kept = 0;
  for (let i = 0; i < length; i++) {
    const id = ids[i];
    if (id < 0) continue;
    let at = Math.imul(id, 0x9e3779b1) >>> shift;
    while (set[at] >= 0 && set[at] !== id) at = (at + 1) & mask;
    if (set[at] < 0) set[at] = ids[kept++] = id;
  }
  document.length = kept;
}

/** Each known term of a document with the number of times that it counts. */
export function tally({ ids, length, times }: Document): Map<number, number> {
  const counts = new Map<number, number>();
  for (let i = 0; i < length; i++) if (ids[i] >= 0) counts.set(ids[i], (counts.get(ids[i]) ?? 0) + (times?.[i] ?? 1));
  return counts;
}
