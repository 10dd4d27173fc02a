/** A packed table of term weights, as one vocabulary finds it. */
import { withRoom } from "../../math/arrays.js";
import { type Packed, type PackedTerms, packedTerms, SEARCH_COST } from "../packed/terms.js";
import type { Vocabulary } from "../text/vocabulary.js";

const known = new WeakMap<Packed, WeakMap<Vocabulary, TermRows>>();

/** Terms are searched for one by one, and their rows decoded as they are met, until it is cheaper to take them all. */
export class TermRows {
  private readonly table: PackedTerms;
  private readonly vocabulary: Vocabulary;
  /** Terms with smaller ids have been looked for. A bit says whether each has a row, so that the many without are in cache. */
  private sought = 0;
  private bits = new Int32Array(0);
  private starts = new Int32Array(0);
  /** A row is its length, and then pairs of a column and a value. Start 0 is for a term that has not been sought. */
  private cells = new Float64Array(2);
  private filled = 2;
  private searches = 0;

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

  /** Adds the row of a term that was selected to `sums`, from `first` on. */
  add(id: number, sums: Float64Array, first: number): void {
    const { cells } = this;
    for (let at = this.starts[id] + 1, end = at + 2 * cells[at - 1]; at < end; at += 2)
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
    this.cells = withRoom(this.cells, this.filled + 1 + 2 * length);
    this.cells[this.filled++] = length;
    for (let k = 0; k < length; k++) {
      this.cells[this.filled++] = columns[k];
      this.cells[this.filled++] = values[k];
    }
  }
}
