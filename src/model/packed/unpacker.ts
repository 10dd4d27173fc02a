/**
 * A loaded text's counts stay packed. Its vocabulary and grid get only the terms that are asked about, until many are.
 * The grid's counts of those may then change.
 */

import { need } from "../schemas.js";
import type { TermGrid } from "../terms/term-grid.js";
import type { Vocabulary } from "../text/vocabulary.js";
import { withInserted } from "./insert.js";
import { packInOrder } from "./pack.js";
import { type Packed, type PackedTerms, packedTerms, SEARCH_COST } from "./terms.js";

export class Unpacker {
  /** Whether the grid has counts that the packed table lacks. */
  changed = false;
  private readonly packed: Packed;
  /** Terms of up to this many words have all been unpacked. */
  private unpacked = 0;
  /** Terms with smaller ids have their counts. */
  private fetched = 0;
  private searches = 0;
  private readonly vocabulary: Vocabulary;
  private readonly grid: TermGrid;
  private readonly classes: number;
  private readonly ngrams: number;

  constructor(packed: Packed, vocabulary: Vocabulary, grid: TermGrid, classes: number, ngrams: number) {
    this.packed = packed;
    this.vocabulary = vocabulary;
    this.grid = grid;
    this.classes = classes;
    this.ngrams = ngrams;
  }

  get done(): boolean {
    return this.unpacked === this.ngrams;
  }

  /** Gives their counts to the terms that have joined the vocabulary. */
  fetch(): void {
    if (this.done) return;
    const { vocabulary, grid } = this;
    const terms = packedTerms(this.packed, this.classes);
    this.searches += vocabulary.size - this.fetched;
    if (SEARCH_COST * this.searches > terms.size) this.unpack();
    else {
      const positions = terms.positionsIn(vocabulary);
      grid.reserve(vocabulary.size);
      for (; this.fetched < vocabulary.size; this.fetched++)
        this.copy(terms, terms.locate(vocabulary, this.fetched, positions), this.fetched);
    }
  }

  /** Unpacks every term, or with 1 every word. */
  unpack(order = this.ngrams): void {
    if (order <= this.unpacked) return;
    const { vocabulary, grid } = this;
    const terms = packedTerms(this.packed, this.classes);
    const ids = terms.idsIn(vocabulary, order, true);
    grid.reserve(vocabulary.size);
    for (let position = 0; position < ids.length; position++)
      if (ids[position] >= this.fetched) this.copy(terms, position, ids[position]);
    [this.unpacked, this.fetched] = [order, vocabulary.size];
  }

  /** No fewer than the terms that there are. */
  get size(): number {
    return packedTerms(this.packed, this.classes).size + this.vocabulary.size;
  }

  /** The counts as they are now. Undefined if that takes packing them afresh, as when a term has lost its last count. */
  repacked(counted: Uint8Array): Packed | undefined {
    const { vocabulary, grid, classes } = this;
    if (!this.changed) return this.packed;
    const terms = packedTerms(this.packed, classes);
    const [wanted, positions] = [vocabulary.withParts(counted), terms.positionsIn(vocabulary)];
    const isGone = (own: number, id: number): boolean => !own && terms.locate(vocabulary, id, positions) >= 0;
    if (this.unpacked > 0 || this.ngrams > 2 || wanted.some(isGone)) return undefined;
    return packInOrder(withInserted(terms, vocabulary, wanted), classes, (id, row, columns) => {
      if (id >= 0) return grid.readRow(id, row, columns);
      const length = terms.read(~id);
      for (let k = 0; k < length; k++) {
        columns[k] = terms.columns[k];
        row[columns[k]] = terms.values[k];
      }
      return length;
    });
  }

  private copy(terms: PackedTerms, position: number, id: number): void {
    const { grid } = this;
    const { columns, values } = terms;
    for (let k = position < 0 ? 0 : terms.read(position); k-- > 0;) {
      need(values[k] >= 0, "terms");
      const at = grid.cellOf(id, columns[k]);
      grid.cells[at] = values[k];
    }
  }
}
