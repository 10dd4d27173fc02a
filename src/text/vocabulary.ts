import { withRoom } from "../math/arrays.js";
import { PairMap } from "./pairs.js";
import { Spellings } from "./spellings.js";

/** A word's record is its id, its length, then its code units two to a cell. */
const HEAD = 2;
/** With fewer terms than this, the tables are in cache anyway. */
const CACHED_TERMS = 8192;

const single = new Spellings();
const singleId = new Int32Array(1);

/**
 * Gives each term a number. A term is a word, or an n-gram: a shorter term and the word after it.
 * Words are found by hash and checked unit by unit, so looking one up is exact and makes no string.
 */
export class Vocabulary {
  size = 0;
  /** How many words each term has. */
  order = new Uint8Array(64);
  /** For a word, where its record starts. For an n-gram, the shorter term. */
  left = new Int32Array(64);
  /** For an n-gram, its last word. */
  right = new Int32Array(64);
  /** What was read only to bring it into cache. Keeping it stops the compiler from dropping the reads. */
  touched = 0;
  private records = new Int32Array(256);
  private recordsEnd = HEAD;
  /** Two cells a slot: hash, and where the record starts. */
  private slots = new Int32Array(2 * 64);
  private shift = 26;
  private wordCount = 0;
  private readonly grams = new PairMap();

  /**
   * Writes each word's id. An unknown word is added if `grow`, and is −1 otherwise.
   * A large vocabulary's time goes in waiting for memory. A first loop with no branches has all the waits overlap.
   */
  findAll({ count, units, ends, hashes }: Spellings, ids: Int32Array, grow: boolean): void {
    if (this.wordCount > CACHED_TERMS) {
      const { slots, records } = this;
      let touched = 0;
      for (let i = 0; i < count; i++) touched ^= records[slots[this.firstSlot(hashes[i]) + 1]];
      this.touched = touched;
    }
    for (let i = 0; i < count; i++) ids[i] = this.find(units, ends[i], ends[i + 1], hashes[i], grow);
  }

  word(word: string, grow: boolean): number {
    single.count = 0;
    single.add(word);
    singleId[0] = -1;
    this.findAll(single, singleId, grow);
    return singleId[0];
  }

  /** Does for the pairs of adjacent words what the first loop of `findAll` does for words. */
  touchPairs(ids: Int32Array, count: number): void {
    if (this.size <= CACHED_TERMS) return;
    let touched = 0;
    for (let i = 1; i < count; i++) touched ^= this.grams.touch(ids[i - 1], ids[i]);
    this.touched = touched;
  }

  gram(shorter: number, word: number, grow: boolean): number {
    const id = this.grams.find(shorter, word, grow ? this.size : -1);
    return id === this.size ? this.addTerm(this.order[shorter] + 1, shorter, word) : id;
  }

  /** The term as text, with spaces between an n-gram's words. */
  spell(id: number): string {
    if (this.order[id] > 1) return `${this.spell(this.left[id])} ${this.spell(this.right[id])}`;
    const start = this.left[id];
    let word = "";
    for (let i = 0; i < this.records[start + 1]; i++)
      word += String.fromCharCode(this.records[start + HEAD + (i >> 1)] >>> (16 * (i & 1)));
    return word;
  }

  /** The ids here of another vocabulary's terms: −1 for those not `wanted`, or unknown and not added. */
  translate(other: Vocabulary, wanted: Uint8Array, grow: boolean): Int32Array {
    const needed = other.withParts(wanted);
    const ids = new Int32Array(other.size).fill(-1);
    for (let id = 0; id < other.size; id++) {
      if (!needed[id]) continue;
      if (other.order[id] === 1) ids[id] = this.word(other.spell(id), grow);
      else if (ids[other.left[id]] >= 0 && ids[other.right[id]] >= 0) {
        ids[id] = this.gram(ids[other.left[id]], ids[other.right[id]], grow);
      }
    }
    return ids;
  }

  /** The marked terms together with the terms that they are built from, which always have smaller ids. */
  withParts(marked: Uint8Array): Uint8Array {
    const needed = marked.slice();
    for (let id = this.size - 1; id >= 0; id--) {
      if (needed[id] && this.order[id] > 1) needed[this.left[id]] = needed[this.right[id]] = 1;
    }
    return needed;
  }

  private firstSlot(hash: number): number {
    return 2 * (Math.imul(hash, 0x9e3779b1) >>> this.shift);
  }

  private find(units: Uint16Array, from: number, to: number, hash: number, grow: boolean): number {
    const { slots, records } = this;
    for (let at = this.firstSlot(hash); ; at = (at + 2) & (slots.length - 1)) {
      const start = slots[at + 1];
      if (start === 0) return grow ? this.addWord(units, from, to, hash, at) : -1;
      if (slots[at] !== hash || records[start + 1] !== to - from) continue;
      let differences = 0;
      for (let i = from, cell = start + HEAD; i < to; i += 2, cell++)
        differences |= records[cell] ^ twoUnits(units, i, to);
      if (differences === 0) return records[start];
    }
  }

  private addWord(units: Uint16Array, from: number, to: number, hash: number, slot: number): number {
    const start = this.recordsEnd;
    this.records = withRoom(this.records, start + HEAD + to - from);
    this.records[start] = this.addTerm(1, start, 0);
    this.records[start + 1] = to - from;
    this.recordsEnd += HEAD;
    for (let i = from; i < to; i += 2) this.records[this.recordsEnd++] = twoUnits(units, i, to);
    this.slots[slot] = hash;
    this.slots[slot + 1] = start;
    if (++this.wordCount * 4 > this.slots.length) this.growSlots();
    return this.records[start];
  }

  private addTerm(order: number, left: number, right: number): number {
    const id = this.size++;
    if (id === this.order.length) {
      this.order = withRoom(this.order, this.size);
      this.left = withRoom(this.left, this.size);
      this.right = withRoom(this.right, this.size);
    }
    this.order[id] = order;
    this.left[id] = left;
    this.right[id] = right;
    return id;
  }

  private growSlots(): void {
    const old = this.slots;
    const slots = new Int32Array(2 * old.length);
    this.shift--;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let at = this.firstSlot(old[from]);
      while (slots[at + 1] !== 0) at = (at + 2) & (slots.length - 1);
      slots[at] = old[from];
      slots[at + 1] = old[from + 1];
    }
    this.slots = slots;
  }
}

/** Units i and i + 1 in one number. The shift makes a mask that clears the second if it is past the end. */
function twoUnits(units: Uint16Array, i: number, end: number): number {
  return units[i] | ((units[i + 1] << 16) & ((i + 1 - end) >> 31));
}
