import { withRoom } from "../../math/arrays.js";

/** A word of up to this many Latin-1 characters is its own key: its bytes, then its length. */
export const SHORT_WORD = 7;

/**
 * A list of words, none of which has to be a string. Each has a key of two numbers. A short word's key is the word.
 * Any other's is its hash and the complement of its length, and it is spelled in `units` from `starts[i]` on.
 */
export class Spellings {
  count = 0;
  keys = new Int32Array(1024);
  starts = new Int32Array(512);
  units = new Uint16Array(512);
  /** Where the next word's units go. */
  filled = 0;
  private seed = 0;

  /** The seed is that of the vocabulary in which the words will be looked up. */
  clear(seed: number): void {
    this.seed = seed;
    this.count = this.filled = 0;
  }

  /** Makes room for this many more units, each of which may be a word. */
  reserve(units: number): void {
    if (this.count + this.filled + units <= this.starts.length) return;
    this.starts = withRoom(this.starts, this.count + this.filled + units);
    this.units = withRoom(this.units, this.starts.length);
    this.keys = withRoom(this.keys, 2 * this.starts.length);
  }

  /** An empty word is no word. */
  push(word: string): void {
    this.reserve(word.length);
    for (let i = 0; i < word.length; i++) this.units[this.filled + i] = word.charCodeAt(i);
    if (word !== "") this.close(word.length);
  }

  spell(i: number): string {
    return wordOf(this.keys[2 * i], this.keys[2 * i + 1], this.units, this.starts[i]);
  }

  /** Adds the word whose units have been written at `filled`. */
  close(length: number): void {
    const { units, filled, keys } = this;
    let hash = this.seed | 0;
    let low = 0;
    let high = 0;
    let bits = 0;
    for (let at = filled; at < filled + length; at++) {
      const unit = units[at];
      hash = Math.imul(hash ^ unit, 0x01000193);
      high = (high << 8) | (low >>> 24);
      low = (low << 8) | unit;
      bits |= unit;
    }
    const short = length <= SHORT_WORD && bits < 256;
    keys[2 * this.count] = short ? low : hash;
    keys[2 * this.count + 1] = short ? high | (length << 24) : ~length;
    this.starts[this.count++] = filled;
    if (!short) this.filled += length;
  }
}

/** The word of a key. A long one is in `units` from `start` on. */
export function wordOf(low: number, high: number, units: Uint16Array, start: number): string {
  let word = "";
  for (let i = 0; i < ~high; i++) word += String.fromCharCode(units[start + i]);
  for (let i = (high >> 24) - 1; i >= 0; i--)
    word += String.fromCharCode(((i < 4 ? low : high) >> (8 * (i & 3))) & 255);
  return word;
}
