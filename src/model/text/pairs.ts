/** Differs on each run, so that no text can be prepared to collide. Ids never depend on it. */
export const HASH_SEED: number = (Math.random() * 2 ** 30) | 0;

/** A smaller table is in cache anyway. */
const CACHED_CELLS = 250_000;

/** An open-addressed map from two integers to a third that is not negative, with no object per entry. */
export class PairMap {
  /** Three cells a slot: left, right, value + 1. */
  private slots = new Int32Array(3 * 64);
  /** Takes a hash of 31 bits to a slot. */
  private scale = 64 / 2 ** 31;
  private size = 0;
  private readonly seed = HASH_SEED;

  /** Makes room for this many more pairs. `find` never does. A table is from two to three fifths full. */
  reserve(more: number): void {
    const old = this.slots;
    if (5 * (this.size + more) <= old.length) return;
    const room = Math.ceil(2.5 * (this.size + more));
    this.scale = room / 2 ** 31;
    this.slots = new Int32Array(3 * room);
    this.size = 0;
    for (let at = 0; at < old.length; at += 3) if (old[at + 2] !== 0) this.find(old[at], old[at + 1], old[at + 2] - 1);
  }

  /** Reads the slots of `count` pairs, `step` apart in `keys`, for no purpose but to have them in cache. */
  touch(keys: Int32Array, left: number, right: number, step: number, count: number): number {
    if (this.slots.length < CACHED_CELLS) return 0;
    let touched = 0;
    const { slots } = this;
    for (let i = 0; i < count * step; i += step) {
      // A search often runs on for a slot or two, which may be in the next line of the cache.
      const at = this.firstSlot(keys[left + i], keys[right + i]);
      touched ^= slots[at] ^ slots[Math.min(at + 8, slots.length - 1)];
    }
    return touched;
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
    this.size++;
    return fresh;
  }

  /** Where the search for a pair starts. */
  private firstSlot(left: number, right: number): number {
    const mixed = Math.imul(left ^ this.seed, 0x2c1b3c6d);
    return Math.imul(3, (Math.imul((mixed ^ (mixed >>> 15)) + right, 0x9e3779b1) >>> 1) * this.scale);
  }
}
