import { withRoom } from "../math/arrays.js";
import { HASH_SEED, PairMap } from "./pairs.js";

/** One step of a word's hash, which starts at HASH_SEED. */
export function hashStep(hash: number, unit: number): number {
  return Math.imul(hash ^ unit, 0x01000193);
}

/**
 * Gives each term a number. A term is a word, or an n-gram: a shorter term and the word after it.
 * Words are kept as code units in one array and found by hash, so looking one up makes no string.
 */
export class Vocabulary {
  size = 0;
  /** How many words each term has. */
  order = new Uint8Array(64);
  /** For a word, where its units start. For an n-gram, the shorter term. */
  left = new Int32Array(64);
  /** For a word, how many units it has. For an n-gram, its last word. */
  right = new Int32Array(64);
  private units = new Uint16Array(256);
  private unitCount = 0;
  /** Two cells a slot: hash, id + 1. */
  private slots = new Int32Array(2 * 64);
  private shift = 26;
  private wordCount = 0;
  private readonly grams = new PairMap();
  private spelled = new Uint16Array(64);

  /** The id of the word in `word[0…length)`. An unknown word is added if `grow`, and is −1 otherwise. */
  find(word: Uint16Array, length: number, hash: number, grow: boolean): number {
    const { slots, units } = this;
    for (let at = this.firstSlot(hash); ; at = (at + 2) & (slots.length - 1)) {
      const id = slots[at + 1] - 1;
      if (id < 0) return grow ? this.addWord(word, length, hash, at) : -1;
      if (slots[at] !== hash || this.right[id] !== length) continue;
      const start = this.left[id];
      let same = 0;
      while (same < length && units[start + same] === word[same]) same++;
      if (same === length) return id;
    }
  }

  word(word: string, grow: boolean): number {
    this.spelled = withRoom(this.spelled, word.length);
    let hash = HASH_SEED;
    for (let i = 0; i < word.length; i++) {
      this.spelled[i] = word.charCodeAt(i);
      hash = hashStep(hash, this.spelled[i]);
    }
    return this.find(this.spelled, word.length, hash, grow);
  }

  gram(shorter: number, word: number, grow: boolean): number {
    const id = this.grams.find(shorter, word, grow ? this.size : -1);
    return id === this.size ? this.addTerm(this.order[shorter] + 1, shorter, word) : id;
  }

  /** The term as text, with spaces between an n-gram's words. */
  spell(id: number): string {
    if (this.order[id] > 1) return `${this.spell(this.left[id])} ${this.spell(this.right[id])}`;
    let word = "";
    for (let i = 0; i < this.right[id]; i++) word += String.fromCharCode(this.units[this.left[id] + i]);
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

  private addWord(word: Uint16Array, length: number, hash: number, slot: number): number {
    this.units = withRoom(this.units, this.unitCount + length);
    for (let i = 0; i < length; i++) this.units[this.unitCount + i] = word[i];
    const id = this.addTerm(1, this.unitCount, length);
    this.unitCount += length;
    this.slots[slot] = hash;
    this.slots[slot + 1] = id + 1;
    if (++this.wordCount * 4 > this.slots.length) this.growSlots();
    return id;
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
