import { plus } from "../feature.js";
import type { Document } from "./document.js";

/** A class keeps a cell for every term while it has at least one in this many of them. */
const DENSE_SHARE = 8;

/**
 * One class's count of each term. It is a plain array by id while the class has a good share of the terms, as with
 * spam and ham, and otherwise an open-addressed table, so that memory follows the counts even with hundreds of classes.
 */
export class ClassTerms {
  documents = 0;
  private counts = new Float64Array(0);
  /** Each slot's id + 1. Absent while `counts` is by id. */
  private keys: Int32Array | undefined;
  private shift = 0;
  private filled = 0;

  get(id: number): number {
    return this.keys ? this.counts[this.slotOf(this.keys, id)] : id < this.counts.length ? this.counts[id] : 0;
  }

  add(id: number, amount: number): void {
    if (this.keys ? 3 * this.filled > 2 * this.keys.length : id >= this.counts.length) this.rebuild(id);
    const { keys, counts } = this;
    const at = keys ? this.slotOf(keys, id) : id;
    counts[at] = plus(counts[at], amount);
    if (keys?.[at] !== 0) return;
    keys[at] = id + 1;
    this.filled++;
  }

  count({ ids, length, times }: Document, weight: number): void {
    this.documents += weight;
    // Reading every cell first lets the waits for memory overlap.
    let sum = 0;
    if (!this.keys)
      for (let i = 0, { counts } = this; i < length; i++) sum += ids[i] >>> 0 < counts.length ? counts[ids[i]] : 0;
    for (let i = 0; i < length && sum >= 0; i++) if (ids[i] >= 0) this.add(ids[i], times ? weight * times[i] : weight);
  }

  each(visit: (id: number, count: number) => void): void {
    const { keys, counts } = this;
    for (let at = 0; at < counts.length; at++) if (counts[at] > 0) visit(keys ? keys[at] - 1 : at, counts[at]);
  }

  private slotOf(keys: Int32Array, id: number): number {
    let at = Math.imul(id, 0x9e3779b1) >>> this.shift;
    while (keys[at] !== id + 1 && keys[at] !== 0) at = (at + 1) & (keys.length - 1);
    return at;
  }

  /** Makes room for another id, in whichever form now suits. */
  private rebuild(id: number): void {
    const { keys, counts } = this;
    let [terms, highest] = [1, id];
    this.each((known) => {
      terms++;
      highest = Math.max(highest, known);
    });
    const dense = terms * DENSE_SHARE > highest;
    this.shift = Math.clz32(2 * terms + 8);
    this.keys = dense ? undefined : new Int32Array(2 ** (32 - this.shift));
    this.counts = new Float64Array(this.keys?.length ?? 2 * highest + 16);
    this.filled = 0;
    if (dense && !keys) this.counts.set(counts);
    else for (let at = 0; at < counts.length; at++) if (counts[at] > 0) this.add(keys ? keys[at] - 1 : at, counts[at]);
  }
}
