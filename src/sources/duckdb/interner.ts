/**
 * Recognising strings without decoding them, so that each is decoded only once. A short string's key is the sixteen bytes
 * that DuckDB holds it in. Where strings may be long, the key is a hash that DuckDB works out.
 */
import { HASH_SEED } from "../../model/text/pairs.js";

/** DuckDB keeps up to this many bytes within a vector, after their length. */
export const SHORT_BYTES = 12;

/**
 * SQL for a string's hash. DuckDB's own gives 1 in 256 of the strings that differ only at every eighth byte the same
 * value, so it is joined to that of the same bytes moved along by four.
 */
export function hashOf(text: string): string {
  return `hash(${text}, '____' || ${text})`;
}

/** A slot has the key's four quarters, the meaning, and 1 if it is used. An empty one has the seed, which no key is likely to be. */
const SLOT = 8;
const SEED = HASH_SEED | 0x40000001;

/** Remembers what each key means, in an open-addressed table. */
export class Interner {
  /** Its owner starts a new one past this many strings, so that a column of identifiers cannot fill memory. */
  static readonly MOST = 500_000;
  size = 0;
  /** Whether its keys are hashes. Otherwise a long string is not remembered. */
  readonly hashed: boolean;
  private readonly meaningOf: (text: string | null) => number;
  private slots = new Int32Array(SLOT * 64).fill(SEED);

  constructor(meaningOf: (text: string | null) => number, hashed: boolean) {
    this.meaningOf = meaningOf;
    this.hashed = hashed;
  }

  /** The meaning of each key. `textOf` is asked only for those that are new. */
  meanings(keys: Int32Array, textOf: (row: number) => string | null): Int32Array {
    // A hash's two halves are read twice.
    const skip = this.hashed ? 0 : 2;
    const codes = new Int32Array(keys.length / (2 + skip));
    for (let row = 0; row < codes.length; row++) {
      row = inFirstSlots(this.slots, keys, skip, codes, row);
      if (row < codes.length) codes[row] = this.find(keys, row * (2 + skip), skip, row, textOf);
    }
    return codes;
  }

  private find(
    keys: Int32Array,
    key: number,
    skip: number,
    row: number,
    textOf: (row: number) => string | null,
  ): number {
    if (!this.hashed && keys[key] > SHORT_BYTES) return this.meaningOf(textOf(row));
    const at = this.slotOf(keys, key, skip);
    if (this.slots[at + 5] === 1) return this.slots[at + 4];
    const meaning = this.meaningOf(textOf(row));
    this.slots.set([keys[key], keys[key + 1], keys[key + skip], keys[key + skip + 1], meaning, 1], at);
    // A small table is kept sparse, so that nearly every key is in its first slot.
    if (++this.size * SLOT * (this.size < 128 ? 16 : 2) > this.slots.length) this.grow();
    return meaning;
  }

  private slotOf(keys: Int32Array, key: number, skip: number): number {
    const { slots } = this;
    let at = firstSlot(keys, key, skip, slots.length);
    while (slots[at + 5] === 1 && differs(slots, at, keys, key, skip)) at = (at + SLOT) & (slots.length - 1);
    return at;
  }

  private grow(): void {
    const { slots } = this;
    this.slots = new Int32Array(2 * slots.length).fill(SEED);
    for (let at = 0; at < slots.length; at += SLOT)
      if (slots[at + 5] === 1) this.slots.set(slots.subarray(at, at + SLOT), this.slotOf(slots, at, 2));
  }
}

function firstSlot(keys: Int32Array, key: number, skip: number, length: number): number {
  const rest = keys[key] ^ Math.imul(keys[key + skip], 0x85ebca6b) ^ Math.imul(keys[key + skip + 1], 0x2c1b3c6d);
  const mixed = Math.imul(keys[key + 1], SEED) ^ rest;
  return (Math.imul(mixed ^ (mixed >>> 15), 0x9e3779b1) >>> (Math.clz32(length) + 1)) & -SLOT;
}

function differs(slots: Int32Array, at: number, keys: Int32Array, key: number, skip: number): boolean {
  const first = (slots[at] ^ keys[key]) | (slots[at | 1] ^ keys[key + 1]);
  return (first | (slots[at | 2] ^ keys[key + skip]) | (slots[at | 3] ^ keys[key + skip + 1])) !== 0;
}

/** Writes meanings from row `from` on, and returns the first row whose key is not in its first slot. */
function inFirstSlots(slots: Int32Array, keys: Int32Array, skip: number, codes: Int32Array, from: number): number {
  for (let row = from | 0, key = Math.imul(row, 2 + skip); row < codes.length; row++, key = (key + 2 + skip) | 0) {
    const at = firstSlot(keys, key, skip, slots.length);
    if (differs(slots, at, keys, key, skip)) return row;
    codes[row] = slots[at | 4];
  }
  return codes.length;
}
