import { withRoom } from "../../math/arrays.js";
import type { Document } from "./document.js";

export interface Values {
  /** For a term that class c has `count` times, and all the classes `total` times. */
  value(count: number, c: number, total: number): number;
}

/** Up to this many, a cell for every class takes no more memory than saying which classes a term has. */
const FEW_CLASSES = 4;
/** How far a class may lie from its own cell in a row before the row is made larger. */
const MOST_PROBES = 4;
const CACHED_TERMS = 50_000;

/**
 * A count for each term and class. A term's row is `cells[startOf(id)…endOf(id))`, and may have zeros in it.
 * With few classes a row has them all, in order. With many it is a small hash table of those that the term has,
 * so that memory and time follow the counts.
 */
export class TermGrid {
  /** Ids below this have rows. */
  terms = 0;
  cells = new Float64Array(0);
  /** Keeping what `touch` read stops the compiler from dropping the reads. */
  touched = 0;
  readonly sparse: boolean;
  private classes: number;
  private starts = new Int32Array(0);
  private sizes = new Uint16Array(0);
  private used = 0;
  /** Each cell's class as a tag, or 0 if it has none. Tags stay as they are when classes are added. */
  private tags = new Uint16Array(0);
  private tagOf: number[] = [];
  private classOf: number[] = [0];

  constructor(classes: number) {
    this.sparse = classes > FEW_CLASSES;
    this.classes = classes;
    for (let c = 0; c < classes; c++) this.tagOf[c] = this.classOf.push(c) - 1;
  }

  reserve(terms: number): void {
    if (terms <= this.terms) return;
    this.terms = terms;
    if (this.sparse) {
      this.starts = withRoom(this.starts, terms);
      this.sizes = withRoom(this.sizes, terms);
    } else this.cells = withRoom(this.cells, terms * this.classes);
  }

  startOf(id: number): number {
    return this.sparse ? this.starts[id] : Math.imul(id, this.classes);
  }

  endOf(id: number): number {
    return this.sparse ? this.starts[id] + this.sizes[id] : Math.imul(id + 1, this.classes);
  }

  /** The class of cell `at`, in the row that starts at `start`. */
  classAt(at: number, start: number): number {
    return this.sparse ? this.classOf[this.tags[at]] : at - start;
  }

  total(id: number): number {
    let total = 0;
    for (let at = this.startOf(id), end = this.endOf(id); at < end; at++) total += this.cells[at];
    return total;
  }

  get(id: number, c: number): number {
    if (!(id >= 0 && id < this.terms)) return 0;
    const at = this.sparse ? this.find(id, this.tagOf[c]) : id * this.classes + c;
    return at < 0 ? 0 : this.cells[at];
  }

  /** Where a count is, with room made for it. That may replace `cells`. */
  cellOf(id: number, c: number): number {
    return this.sparse ? this.claim(id, this.tagOf[c]) : Math.imul(id, this.classes) + c;
  }

  /** Reads some terms' rows only to have them in cache. In a loop with no branches, the waits for memory overlap. */
  touch(ids: Int32Array, from: number, to: number): void {
    if (this.used + this.terms < CACHED_TERMS) return;
    const { cells } = this;
    let touched = 0;
    for (let i = from; i < to; i++) touched += cells[this.startOf(ids[i] & ~(ids[i] >> 31))];
    this.touched = touched;
  }

  count({ ids, length, times }: Document, c: number, weight: number): void {
    this.touch(ids, 0, length);
    for (let i = 0; i < length; i++) {
      const id = ids[i];
      if (id < 0) continue;
      const at = this.cellOf(id, c);
      this.cells[at] += times ? weight * times[i] : weight;
    }
  }

  /**
   * Adds to `sums[first + c]` the value of class c's count of each of some of a document's terms, passing over those
   * whose total is below `least`. Returns how many terms that leaves.
   */
  addValues(
    { ids, times }: Document,
    from: number,
    to: number,
    least: number,
    values: Values,
    sums: Float64Array,
    first: number,
  ): number {
    const { cells, classes } = this;
    this.touch(ids, from, to);
    let known = 0;
    // With two classes, which is usual, the sums stay in registers.
    let one = 0;
    let other = 0;
    for (let i = from; i < to; i++) {
      const id = ids[i];
      if (id < 0) continue;
      const total = classes === 2 ? cells[id << 1] + cells[(id << 1) | 1] : this.total(id);
      if (total < least) continue;
      const amount = times ? times[i] : 1;
      known += amount;
      if (classes === 2) {
        one += amount * values.value(cells[id << 1], 0, total);
        other += amount * values.value(cells[(id << 1) | 1], 1, total);
      } else this.addRow(id, amount, total, values, sums, first);
    }
    if (classes === 2) {
      sums[first] += one;
      sums[first + 1] += other;
    }
    return known;
  }

  /** Adds to `sums[first + c]` the value of class c's count of one term, `times` over. */
  addRow(id: number, times: number, total: number, values: Values, sums: Float64Array, first: number): void {
    const { cells } = this;
    for (let start = this.startOf(id), at = start, end = this.endOf(id); at < end; at++) {
      const c = this.classAt(at, start);
      sums[first + c] += times * values.value(cells[at], c, total);
    }
  }

  /** Visits the counts of a term that are above zero. */
  each(id: number, visit: (id: number, c: number, count: number) => void): void {
    for (let start = this.startOf(id), at = start, end = this.endOf(id); at < end; at++)
      if (this.cells[at] > 0) visit(id, this.classAt(at, start), this.cells[at]);
  }

  /** Writes a term's counts into `row` and lists their classes. Returns how many there are. */
  readRow(id: number, row: Float64Array, classes: Int32Array): number {
    let length = 0;
    for (let start = this.startOf(id), at = start, end = this.endOf(id); at < end; at++) {
      if (this.cells[at] === 0) continue;
      classes[length] = this.classAt(at, start);
      row[classes[length++]] = this.cells[at];
    }
    return length;
  }

  /** The grid in which class c is what class `order[c]` was here. This one must not be used again. */
  reclassed(order: readonly number[]): TermGrid {
    if (this.sparse && order.filter((old) => old >= 0).length === this.classes) {
      this.tagOf = order.map((old) => this.tagOf[old] ?? this.classOf.push(0) - 1);
      for (const [c, tag] of this.tagOf.entries()) this.classOf[tag] = c;
      this.classes = order.length;
      return this;
    }
    const grid = new TermGrid(order.length);
    const moved = this.tagOf.map((_, old) => order.indexOf(old));
    const copy = (id: number, old: number, count: number): void => {
      if (moved[old] < 0) return;
      const at = grid.cellOf(id, moved[old]);
      grid.cells[at] = count;
    };
    grid.reserve(this.terms);
    for (let id = 0; id < this.terms; id++) this.each(id, copy);
    return grid;
  }

  /** The cell that has the tag, or else an empty one that could, or else −1. */
  private find(id: number, tag: number): number {
    const { tags } = this;
    const start = this.starts[id];
    const size = this.sizes[id];
    for (let probe = 0; probe < size && probe < MOST_PROBES; probe++) {
      const at = start + ((tag + probe) & (size - 1));
      if (tags[at] === tag || tags[at] === 0) return at;
    }
    return -1;
  }

  private claim(id: number, tag: number): number {
    let at = this.find(id, tag);
    for (; at < 0; at = this.find(id, tag)) this.enlarge(id);
    this.tags[at] = tag;
    return at;
  }

  /** Moves a row to the end, with twice the room. */
  private enlarge(id: number): void {
    const start = this.starts[id];
    const end = start + this.sizes[id];
    this.starts[id] = this.used;
    this.used += this.sizes[id] = 2 * this.sizes[id] || 1;
    if (this.used > this.cells.length) {
      this.cells = withRoom(this.cells, this.used);
      this.tags = withRoom(this.tags, this.used);
    }
    for (let old = start; old < end; old++) {
      if (this.cells[old] === 0) continue;
      const at = this.claim(id, this.tags[old]);
      this.cells[at] = this.cells[old];
    }
  }
}
