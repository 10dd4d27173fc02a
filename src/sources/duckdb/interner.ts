/** Recognising strings without decoding them, so that each is decoded only once. */
import { HASH_SEED } from "../../model/text/pairs.js";

/** DuckDB keeps up to this many bytes within a vector, after their length. */
export const SHORT_BYTES = 12;

/**
 * What a string is recognised by: the sixteen bytes that DuckDB holds it in, which costs DuckDB nothing; its hash, which
 * costs JavaScript less; or a double hash. Only the last is sound for a long string.
 */
export type Keys = "bytes" | "hash" | "long";

/**
 * SQL for a string's hash. DuckDB's own gives 1 in 256 of the strings that differ only at every eighth byte the same
 * value, so the long one is joined to that of the same bytes moved along by four.
 */
export function hashOf(text: string, keys: Exclude<Keys, "bytes">): string {
  return keys === "long" ? `hash(${text}, '____' || ${text})` : `hash(${text})`;
}

/** A slot has the key's four quarters, the meaning, and 1 if it is used. An empty one has the seed, which no key is likely to be. */
const SLOT = 8;
const SEED = HASH_SEED | 1;
const FACTOR = Math.imul(SEED, 0x9e3779b1);

/** The key that is being looked for. */
const key = new Int32Array(4);

/** Remembers what each key means, in an open-addressed table. */
export class Interner {
  /** Its owner starts a new one past this many strings, so that a column of identifiers cannot fill memory. */
  static readonly MOST = 500_000;
  size = 0;
  readonly keys: Keys;
  private readonly meaningOf: (text: string | null) => number;
  private slots = new Int32Array(SLOT * 64).fill(SEED);

  constructor(meaningOf: (text: string | null) => number, keys: Keys) {
    this.meaningOf = meaningOf;
    this.keys = keys;
  }

  /** The meaning of each key. `textOf` is asked only for those that are new. */
  meanings(keys: Int32Array, textOf: (row: number) => string | null): Int32Array {
    const width = this.keys === "bytes" ? 4 : 2;
    const codes = new Int32Array(keys.length / width);
    for (let row = 0; row < codes.length; row++) {
      row = (width === 4 ? bytesInFirstSlots : hashesInFirstSlots)(this.slots, keys, codes, row);
      if (row === codes.length) break;
      for (let k = 0; k < 4; k++) key[k] = k < width ? keys[row * width + k] : 0;
      codes[row] = this.find(row, textOf);
    }
    return codes;
  }

  private find(row: number, textOf: (row: number) => string | null): number {
    const at = this.slotOf(key, 0);
    if (this.slots[at + 5] === 1) return this.slots[at + 4];
    const text = textOf(row);
    const meaning = this.meaningOf(text);
    if (this.keys !== "long" && Buffer.byteLength(text ?? "") > SHORT_BYTES) return meaning;
    this.store(key, 0, at, meaning);
    // A small table is kept sparse, so that nearly every key is in its first slot.
    if (++this.size * SLOT * (this.size < 256 ? 32 : 2) > this.slots.length) this.grow();
    return meaning;
  }

  /** Of the key that starts at `from`. */
  private slotOf(key: Int32Array, from: number): number {
    const { slots } = this;
    // biome-ignore format: a quarter a column
    const k0 = key[from], k1 = key[from + 1], k2 = key[from + 2], k3 = key[from + 3];
    let at = firstSlot(k0, k1, k2, k3, shiftFor(slots));
    while (
      slots[at + 5] === 1 &&
      (slots[at] !== k0 || slots[at + 1] !== k1 || slots[at + 2] !== k2 || slots[at + 3] !== k3)
    )
      at = (at + SLOT) & (slots.length - 1);
    return at;
  }

  private store(key: Int32Array, from: number, at: number, meaning: number): void {
    for (let k = 0; k < 4; k++) this.slots[at + k] = key[from + k];
    this.slots[at + 4] = meaning;
    this.slots[at + 5] = 1;
  }

  private grow(): void {
    const { slots } = this;
    this.slots = new Int32Array((this.size < 256 ? 4 : 2) * slots.length).fill(SEED);
    for (let at = 0; at < slots.length; at += SLOT)
      if (slots[at + 5] === 1) this.store(slots, at, this.slotOf(slots, at), slots[at + 4]);
  }
}

function firstSlot(k0: number, k1: number, k2: number, k3: number, shift: number): number {
  return (Math.imul((k1 ^ Math.imul(k2, 0x85ebca6b)) + (k0 ^ Math.imul(k3, 0x2c1b3c6d)), FACTOR) >>> shift) << 3;
}

function shiftFor(slots: Int32Array): number {
  return Math.clz32(slots.length / SLOT) + 1;
}

/** Writes meanings from row `from` on, and returns the first row whose key is not in its first slot. */
function bytesInFirstSlots(slots: Int32Array, keys: Int32Array, codes: Int32Array, from: number): number {
  const shift = shiftFor(slots);
  for (let row = from | 0; row < codes.length; row++) {
    // biome-ignore format: a quarter a column
    const k0 = keys[row << 2], k1 = keys[(row << 2) | 1], k2 = keys[(row << 2) | 2], k3 = keys[(row << 2) | 3];
    const at = firstSlot(k0, k1, k2, k3, shift);
    if (((slots[at] ^ k0) | (slots[at | 1] ^ k1) | (slots[at | 2] ^ k2) | (slots[at | 3] ^ k3)) !== 0) return row;
    codes[row] = slots[at | 4];
  }
  return codes.length;
}

/** The same for keys whose second half is zero. */
function hashesInFirstSlots(slots: Int32Array, keys: Int32Array, codes: Int32Array, from: number): number {
  const shift = shiftFor(slots);
  for (let row = from | 0; row < codes.length; row++) {
    const at = firstSlot(keys[row << 1], keys[(row << 1) | 1], 0, 0, shift);
    if (slots[at] !== keys[row << 1] || slots[at | 1] !== keys[(row << 1) | 1]) return row;
    codes[row] = slots[at | 4];
  }
  return codes.length;
}
