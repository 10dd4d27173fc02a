/**
 * The one sampler. Row i has the priority (i · GOLDEN + offset) mod 2³², and a sample is the rows of lowest priority.
 * They are spread evenly through the input whatever its order, and SQL can compute the same numbers.
 */
import { range } from "../math/arrays.js";
import { GOLDEN, scramble } from "../math/random.js";
import { filterRows, joinRows, type Labelled, pickRows, positionOf } from "../model/block.js";

/** Counts use every row. Edges and weights use a sample of at most this many, drawn from the whole input. */
const SAMPLE_ROWS = 16_000;
const SAMPLE_CELLS = 2_000_000;

export function sampleSize(columns: number): number {
  return Math.max(1000, Math.min(SAMPLE_ROWS, Math.floor(SAMPLE_CELLS / columns)));
}

export function priorityOffset(seed: number): number {
  return scramble(seed + 1);
}

/** The rows of lowest priority seen so far. */
class Lowest {
  /** No row at or above this can be among them. */
  bar = Infinity;
  private priorities: number[] = [];
  private readonly size: number;

  constructor(size: number) {
    this.size = size;
    if (size === 0) this.bar = 0;
  }

  offer(priority: number): void {
    if (this.priorities.push(priority) >= 2 * this.size) this.settle();
  }

  settle(): void {
    if (this.priorities.length <= this.size) return;
    const sorted = Uint32Array.from(this.priorities).sort();
    this.bar = sorted[this.size];
    this.priorities = Array.from(sorted.subarray(0, this.size));
  }
}

/** Draws from a stream of blocks, in bounded memory, `size` rows of each group of classes. */
export class Sampler {
  private readonly offset: number;
  private readonly groups: Lowest[];
  private readonly groupOf: (label: string) => number;
  private readonly room: number;
  private held: Labelled[] = [];
  private heldRows = 0;
  private seen = 0;

  /** `groupOf` gives −1 for a class that is not wanted. */
  constructor(size: number, seed: number, groups = 1, groupOf: (label: string) => number = () => 0) {
    this.offset = priorityOffset(seed);
    this.groups = [new Lowest(0), ...range(groups).map(() => new Lowest(size))];
    this.groupOf = groupOf;
    this.room = 3 * size * groups;
  }

  add(block: Labelled): void {
    const [lowest, { codes }] = [this.lowestOf(block), block.labels];
    const rows: number[] = [];
    for (let row = 0; row < block.length; row++) {
      const priority = this.priorityOf(block, row);
      if (priority >= lowest[codes[row]].bar) continue;
      lowest[codes[row]].offer(priority);
      rows.push(row);
    }
    const kept = rows.filter((row) => this.priorityOf(block, row) < lowest[codes[row]].bar);
    this.seen += block.length;
    this.heldRows += kept.length;
    if (kept.length > 0) this.held.push(kept.length === block.length ? block : pickRows(block, kept));
    if (this.heldRows > this.room) this.settle();
  }

  /** The rows in the input's order, and whether they are all that it was shown. Undefined if there are none. */
  finish(): { rows: Labelled; complete: boolean } | undefined {
    if (this.held.length === 0) return undefined;
    const rows = this.settle();
    const order = range(rows.length).sort((a, b) => positionOf(rows, a) - positionOf(rows, b));
    return {
      rows: order.every((row, i) => row === i) ? rows : pickRows(rows, order),
      complete: rows.length === this.seen,
    };
  }

  private priorityOf(block: Labelled, row: number): number {
    return (Math.imul(positionOf(block, row), GOLDEN) + this.offset) >>> 0;
  }

  private lowestOf({ labels }: Labelled): Lowest[] {
    return labels.levels.map((label) => this.groups[1 + this.groupOf(label)]);
  }

  private settle(): Labelled {
    for (const lowest of this.groups) lowest.settle();
    const parts = this.held.map((block) => {
      const lowest = this.lowestOf(block);
      return filterRows(block, (row) => this.priorityOf(block, row) < lowest[block.labels.codes[row]].bar);
    });
    this.held = [joinRows(parts)];
    this.heldRows = this.held[0].length;
    return this.held[0];
  }
}
