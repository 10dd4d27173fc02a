import { withRoom } from "../math/arrays.js";
import { HASH_SEED } from "./pairs.js";

/** One step of a word's hash, which starts at HASH_SEED. */
export function hashStep(hash: number, unit: number): number {
  return Math.imul(hash ^ unit, 0x01000193);
}

/** A list of words as code units, so that none has to be a string. Word i is `units[ends[i]…ends[i + 1])`. */
export class Spellings {
  count = 0;
  units = new Uint16Array(1024);
  ends = new Int32Array(1024);
  hashes = new Int32Array(1024);

  /** Makes room for this many more units, each of which may be a word. */
  reserve(units: number): void {
    this.units = withRoom(this.units, this.ends[this.count] + units + 1);
    this.ends = withRoom(this.ends, this.count + units + 2);
    this.hashes = withRoom(this.hashes, this.count + units + 2);
  }

  /** An empty word is no word. */
  add(word: string): void {
    if (word === "") return;
    this.reserve(word.length);
    const start = this.ends[this.count];
    let hash = HASH_SEED;
    for (let i = 0; i < word.length; i++) {
      this.units[start + i] = word.charCodeAt(i);
      hash = hashStep(hash, this.units[start + i]);
    }
    this.hashes[this.count] = hash;
    this.ends[++this.count] = start + word.length;
  }
}
