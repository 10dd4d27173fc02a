/** Differs on each run, so that no text can be prepared to collide. Ids never depend on it. */
export const HASH_SEED: number = (Math.random() * 2 ** 30) | 0;

/** An open-addressed map from two non-negative integers to a third, with no object per entry. */
export class PairMap {
  /** Three cells a slot: left, right, value + 1. */
  private slots = new Int32Array(3 * 64);
  private shift = 26;
  private size = 0;

  /** Where the search for a pair starts. */
  private firstSlot(left: number, right: number): number {
    return 3 * (Math.imul((Math.imul(left, 0x2c1b3c6d) ^ HASH_SEED) + right, 0x9e3779b1) >>> this.shift);
  }

  /** Reads a pair's slot for no purpose but to have it in cache. See `Vocabulary.findAll`. */
  touch(left: number, right: number): number {
    return this.slots[this.firstSlot(left, right) + 2];
  }

  /** The pair's value. An absent pair is given `fresh`, unless that is −1. */
  find(left: number, right: number, fresh: number): number {
    const slots = this.slots;
    let at = this.firstSlot(left, right);
    while (slots[at + 2] !== 0) {
      if (slots[at] === left && slots[at + 1] === right) return slots[at + 2] - 1;
      at = at + 3 === slots.length ? 0 : at + 3;
    }
    if (fresh < 0) return -1;
    slots[at] = left;
    slots[at + 1] = right;
    slots[at + 2] = fresh + 1;
    if (++this.size * 5 > slots.length) this.grow();
    return fresh;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length);
    this.shift--;
    this.size = 0;
    for (let at = 0; at < old.length; at += 3) if (old[at + 2] !== 0) this.find(old[at], old[at + 1], old[at + 2] - 1);
  }
}
