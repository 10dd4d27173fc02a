import { withRoom } from "../../math/arrays.js";
import { revived } from "../revive.js";
import { HASH_SEED, PairMap } from "./pairs.js";
import { Spellings, wordOf } from "./spellings.js";

const single = new Spellings();
const singleId = new Int32Array(1);

/**
 * Gives each term a number. A term is a word, or an n-gram: a shorter term and the word after it.
 * Looking one up is exact, and makes no string.
 */
export class Vocabulary {
  size = 0;
  /** How many words each term has. */
  order = new Uint8Array(64);
  /** For an n-gram, the shorter term and the last word. For a word, its key, with where it is in `units` for a hash. */
  left = new Int32Array(64);
  right = new Int32Array(64);
  /** What was read only to bring it into cache. Keeping it stops the compiler from dropping the reads. */
  touched = 0;
  /** What its long words are hashed from. It goes with the vocabulary to a thread that has another. */
  readonly seed = HASH_SEED;
  private units = new Uint16Array(0);
  private filled = 0;
  private words = new PairMap();
  private grams = new PairMap();

  static revived(fields: Vocabulary): Vocabulary {
    revived(PairMap, fields.words);
    revived(PairMap, fields.grams);
    return revived(Vocabulary, fields);
  }

  /**
   * Writes each word's id. An unknown word is added if `grow`, and is −1 otherwise.
   * A large vocabulary's time goes in waiting for memory. A first loop with no branches has all the waits overlap.
   */
  findAll(spellings: Spellings, ids: Int32Array, grow: boolean): void {
    const { count, keys } = spellings;
    const { words } = this;
    if (grow) {
      words.reserve(count);
      this.reserveTerms(count);
    }
    this.touched = words.touch(keys, 0, 1, 2, count);
    for (let i = 0; i < count; i++) {
      const low = keys[i << 1];
      const high = keys[(i << 1) | 1];
      const id = high < 0 ? this.findLong(spellings, i, grow) : words.find(low, high, grow ? this.size : -1);
      ids[i] = id === this.size ? this.addTerm(1, low, high) : id;
    }
  }

  word(word: string, grow: boolean): number {
    single.clear(this.seed);
    single.push(word);
    singleId[0] = -1;
    this.findAll(single, singleId, grow);
    return singleId[0];
  }

  /** Writes at `to` the ids of `count` n-grams: each shorter term from `from` on, with a word from `words` on. */
  findGrams(ids: Int32Array, from: number, words: number, count: number, to: number, grow: boolean): void {
    if (grow) this.reserveGrams(count);
    this.touched = this.grams.touch(ids, from, words, 1, count);
    for (let i = 0; i < count; i++) ids[to + i] = this.gram(ids[from + i], ids[words + i], grow);
  }

  reserveGrams(count: number): void {
    this.grams.reserve(count);
    this.reserveTerms(count);
  }

  /** −1 if either part is. With `grow`, room must have been reserved. */
  gram(shorter: number, word: number, grow: boolean): number {
    if ((shorter | word) < 0) return -1;
    const id = this.grams.find(shorter, word, grow ? this.size : -1);
    return id === this.size ? this.addTerm(this.order[shorter] + 1, shorter, word) : id;
  }

  /** The term as text, with spaces between an n-gram's words. */
  spell(id: number): string {
    if (this.order[id] > 1) return `${this.spell(this.left[id])} ${this.spell(this.right[id])}`;
    return wordOf(this.left[id], this.right[id], this.units, this.left[id]);
  }

  /** The ids here of another vocabulary's terms: −1 for those not `wanted`, or unknown and not added. */
  translate(other: Vocabulary, wanted: Uint8Array, grow: boolean): Int32Array {
    const needed = other.withParts(wanted);
    const ids = new Int32Array(other.size).fill(-1);
    let grams = 0;
    for (let id = 0; id < other.size; id++) {
      if (needed[id] && other.order[id] === 1) ids[id] = this.word(other.spell(id), grow);
      else grams += needed[id];
    }
    if (grow) this.reserveGrams(grams);
    for (let id = 0; id < other.size; id++)
      if (needed[id] && other.order[id] > 1) ids[id] = this.gram(ids[other.left[id]], ids[other.right[id]], grow);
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

  /** A word that has another's hash takes the next number as its own. */
  private findLong({ keys, starts, units }: Spellings, i: number, grow: boolean): number {
    const start = starts[i];
    const length = ~keys[2 * i + 1];
    for (let hash = keys[2 * i]; ; hash = (hash + 1) | 0) {
      const id = this.words.find(hash, ~length, grow ? this.size : -1);
      if (id === this.size) return this.addLong(units, start, length);
      if (id < 0 || sameUnits(this.units, this.left[id], units, start, length)) return id;
    }
  }

  private addLong(units: Uint16Array, start: number, length: number): number {
    this.units = withRoom(this.units, this.filled + length);
    for (let i = 0; i < length; i++) this.units[this.filled++] = units[start + i];
    return this.addTerm(1, this.filled - length, ~length);
  }

  private reserveTerms(more: number): void {
    if (this.size + more <= this.order.length) return;
    this.order = withRoom(this.order, this.size + more);
    this.left = withRoom(this.left, this.size + more);
    this.right = withRoom(this.right, this.size + more);
  }

  private addTerm(order: number, left: number, right: number): number {
    const id = this.size++;
    this.order[id] = order;
    this.left[id] = left;
    this.right[id] = right;
    return id;
  }
}

function sameUnits(a: Uint16Array, from: number, b: Uint16Array, start: number, length: number): boolean {
  let differences = 0;
  for (let i = 0; i < length; i++) differences |= a[from + i] ^ b[start + i];
  return differences === 0;
}
