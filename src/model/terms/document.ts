import { withRoom } from "../../math/arrays.js";

/** A text or a count vector, as term ids. An id may repeat, and −1 is a term that the model lacks. */
export interface Document {
  ids: Int32Array;
  length: number;
  /** Where the words end, then the pairs, and so on. The last is `length`. */
  ends: number[];
  /** How many times each entry counts. Absent means once. */
  times?: Float64Array;
}

let seen = new Int32Array(256);

/** Keeps the first of each id. The set is sized to the document, not the vocabulary, so it stays in cache. */
export function dropRepeats(document: Document): void {
  const { ids, length, ends } = document;
  const shift = Math.clz32(4 * length + 1);
  seen = withRoom(seen, (-1 >>> shift) + 1).fill(-1, 0, (-1 >>> shift) + 1);
  let kept = 0;
  for (let part = 0, from = 0; part < ends.length; part++) {
    const to = ends[part];
    ends[part] = kept = keepFirsts(ids, from, to, kept, seen, shift);
    from = to;
  }
  document.length = kept;
}

/** Whether an id is new cannot be foreseen, so that is arithmetic, and only a collision in the set is a branch. */
function keepFirsts(ids: Int32Array, from: number, to: number, kept: number, set: Int32Array, shift: number): number {
  for (let i = from; i < to; i++) {
    const id = ids[i];
    if (id < 0) continue;
    let at = Math.imul(id, 0x9e3779b1) >>> shift;
    let held = set[at];
    while (((held ^ id) & ~(held >> 31)) !== 0) {
      at = (at + 1) & (-1 >>> shift);
      held = set[at];
    }
    set[at] = ids[kept] = id;
    kept = (kept + (held >>> 31)) | 0;
  }
  return kept;
}

/** Each known term of a document with the number of times that it counts. */
export function tally({ ids, length, times }: Document, from = 0, to = length): Map<number, number> {
  const counts = new Map<number, number>();
  for (let i = from; i < to; i++) if (ids[i] >= 0) counts.set(ids[i], (counts.get(ids[i]) ?? 0) + (times?.[i] ?? 1));
  return counts;
}
