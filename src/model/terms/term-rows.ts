/** A packed table of term weights, as one vocabulary finds it. */
import { withRoom } from "../../math/arrays.js";
import { type Packed, type PackedTerms, packedTerms, SEARCH_COST } from "../packed/terms.js";
import type { Vocabulary } from "../text/vocabulary.js";

const NARROW = 6;
const known = new WeakMap<Packed, WeakMap<Vocabulary, TermRows>>();

/** Terms are searched for one by one, and their rows decoded as they are met, until it is cheaper to take them all. */
export class TermRows {
  private readonly table: PackedTerms;
  private readonly vocabulary: Vocabulary;
  /** Terms with smaller ids have been looked for. A bit says whether each has a row, so that the many without are in cache. */
  private sought = 0;
  private bits = new Int32Array(0);
  private starts = new Int32Array(0);
  /**
   * A narrow table's row has every column. Any other is its length, and then pairs of a column and a value.
   * Start 0 is for a term that has not been sought.
   */
  private cells = new Float32Array(2);
  private filled = 2;
  private searches = 0;
  /** The width, if it is small. */
  private readonly narrow: number;

  /** They are kept however often the model is compiled. */
  static of(packed: Packed, width: number, vocabulary: Vocabulary): TermRows {
    const byVocabulary = known.get(packed) ?? new WeakMap<Vocabulary, TermRows>();
    const rows = byVocabulary.get(vocabulary) ?? new TermRows(packedTerms(packed, width), vocabulary);
    known.set(packed, byVocabulary.set(vocabulary, rows));
    return rows;
  }

  private constructor(table: PackedTerms, vocabulary: Vocabulary) {
    this.table = table;
    this.vocabulary = vocabulary;
    this.narrow = table.columns.length <= NARROW ? table.columns.length : 0;
  }

  /** Lists those of some terms that have rows, and returns how many. */
  select(ids: ArrayLike<number>, from: number, to: number, selected: Int32Array): number {
    if (this.starts.length < this.vocabulary.size) {
      this.starts = withRoom(this.starts, this.vocabulary.size);
      this.bits = withRoom(this.bits, (this.starts.length >> 5) + 1);
    }
    let count = 0;
    for (let i = from; i < to; i++) {
      const id = ids[i];
      if (id < 0) continue;
      if (id >= this.sought && this.starts[id] === 0) this.seek(id);
      selected[count] = id;
      count += (this.bits[id >> 5] >>> id) & 1;
    }
    return count;
  }

  /** Adds the rows of terms that were selected to `sums`, from `first` on. It uses up their ids. */
  add(ids: Int32Array, count: number, sums: Float64Array, first: number): void {
    const { cells, starts } = this;
    // In a loop of their own, the waits for memory overlap.
    for (let i = 0; i < count; i++) ids[i] = starts[ids[i]];
    for (let column = 0; column < this.narrow; column++) {
      let total = 0;
      for (let i = 0; i < count; i++) total += cells[ids[i] + column];
      sums[first + column] += total;
    }
    for (let i = 0; i < count && !this.narrow; i++)
      for (let at = ids[i] + 1, end = at + 2 * cells[at - 1]; at < end; at += 2)
        sums[first + (cells[at] | 0)] += cells[at + 1];
  }

  private seek(id: number): void {
    const { table, vocabulary } = this;
    if (SEARCH_COST * ++this.searches <= table.size) {
      this.store(id, table.locate(vocabulary, id, table.positionsIn(vocabulary)));
      return;
    }
    const ids = table.idsIn(vocabulary, Infinity, false);
    for (let position = 0; position < ids.length; position++)
      if (ids[position] >= 0 && this.starts[ids[position]] === 0) this.store(ids[position], position);
    [this.sought, this.searches] = [vocabulary.size, 0];
  }

  private store(id: number, position: number): void {
    const { columns, values } = this.table;
    const length = position < 0 ? 0 : this.table.read(position);
    this.starts[id] = length > 0 ? this.filled : 1;
    if (length === 0) return;
    this.bits[id >> 5] |= 1 << id;
    const start = this.filled;
    this.filled += this.narrow || 1 + 2 * length;
    this.cells = withRoom(this.cells, this.filled);
    if (!this.narrow) this.cells[start] = length;
    for (let k = 0; k < length; k++) {
      if (!this.narrow) this.cells[start + 1 + 2 * k] = columns[k];
      this.cells[start + (this.narrow ? columns[k] : 2 + 2 * k)] = values[k];
    }
  }
}
