/** Recognising strings by DuckDB's hashes of them, so that each is decoded only once. */
import { HASH_SEED } from "../../model/text/pairs.js";

/** DuckDB keeps up to this many bytes within a vector, and its hash of so few is sound. */
export const SHORT_BYTES = 12;

/**
 * SQL for a string's hash. DuckDB's own gives 1 in 256 of the strings that differ only at every eighth byte the same
 * value, so where strings may be long, it is joined to that of the same bytes moved along by four.
 */
export function hashOf(text: string, long: boolean): string {
  return long ? `hash(${text}, '____' || ${text})` : `hash(${text})`;
}

/** A slot has the hash's two halves, the meaning, and a spare cell. An empty one holds the seed, which no hash is likely to be. */
const SLOT = 4;
const SEED = HASH_SEED | 0;

/** Remembers what each hash means, in an open-addressed table. */
export class Interner {
  /** Its owner starts a new one past this many strings, so that a column of identifiers cannot fill memory. */
  static readonly MOST = 500_000;
  size = 0;
  private readonly meaningOf: (text: string | null) => number;
  private readonly long: boolean;
  private slots = new Int32Array(SLOT * 64).fill(SEED);
  private used = new Uint8Array(64);

  /** `long` is as it was for `hashOf`. Without it, a long string is not remembered. */
  constructor(meaningOf: (text: string | null) => number, long: boolean) {
    this.meaningOf = meaningOf;
    this.long = long;
  }

  /** The meaning of each hash, given as its two halves. `textOf` is asked only for those that are new. */
  meanings(hashes: Int32Array, textOf: (row: number) => string | null): Int32Array {
    const codes = new Int32Array(hashes.length / 2);
    for (let row = 0; row < codes.length; row++) {
      row = inFirstSlots(this.slots, hashes, codes, row);
      if (row < codes.length) codes[row] = this.find(hashes[2 * row], hashes[2 * row + 1], row, textOf);
    }
    return codes;
  }

  private find(low: number, high: number, row: number, textOf: (row: number) => string | null): number {
    const at = this.slotOf(low, high);
    if (this.used[at / SLOT]) return this.slots[at + 2];
    const text = textOf(row);
    const meaning = this.meaningOf(text);
    if (!this.long && Buffer.byteLength(text ?? "") > SHORT_BYTES) return meaning;
    this.store(at, low, high, meaning);
    // A small table is kept sparse, so that nearly every hash is in its first slot.
    if (++this.size * (this.size < 256 ? 16 : 2) > this.used.length) this.grow();
    return meaning;
  }

  private slotOf(low: number, high: number): number {
    const { slots, used } = this;
    let at = firstSlot(low, slots.length);
    while (used[at / SLOT] && (slots[at] !== low || slots[at + 1] !== high)) at = (at + SLOT) & (slots.length - 1);
    return at;
  }

  private store(at: number, low: number, high: number, meaning: number): void {
    this.slots[at] = low;
    this.slots[at + 1] = high;
    this.slots[at + 2] = meaning;
    this.used[at / SLOT] = 1;
  }

  private grow(): void {
    const { slots, used } = this;
    this.slots = new Int32Array(2 * slots.length).fill(SEED);
    this.used = new Uint8Array(2 * used.length);
    for (let at = 0; at < slots.length; at += SLOT)
      if (used[at / SLOT]) this.store(this.slotOf(slots[at], slots[at + 1]), slots[at], slots[at + 1], slots[at + 2]);
  }
}

const firstSlot = (low: number, length: number): number => (Math.imul(low, SEED | 1) >>> 8) & (length - SLOT);

/** Writes meanings from row `from` on, and returns the first row whose hash is not in its first slot. */
function inFirstSlots(slots: Int32Array, hashes: Int32Array, codes: Int32Array, from: number): number {
  for (let row = from | 0; row < codes.length; row++) {
    const low = hashes[row << 1];
    const at = firstSlot(low, slots.length);
    if (slots[at] !== low || slots[at | 1] !== hashes[(row << 1) | 1]) return row;
    codes[row] = slots[at | 2];
  }
  return codes.length;
}
