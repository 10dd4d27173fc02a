/** A loaded text's counts stay packed. Its vocabulary and grid get only the terms that are asked about, until many are. */

import { need } from "../schemas.js";
import type { TermGrid } from "../terms/term-grid.js";
import type { Vocabulary } from "../text/vocabulary.js";
import { type Packed, type PackedTerms, packedTerms, SEARCH_COST } from "./terms.js";

export class Unpacker {
  readonly packed: Packed;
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
    for (let position = 0; position < ids.length; position++) this.copy(terms, position, ids[position]);
    [this.unpacked, this.fetched] = [order, vocabulary.size];
  }

  private copy(terms: PackedTerms, position: number, id: number): void {
    const { grid } = this;
    const { columns, values } = terms;
    for (let k = position < 0 ? 0 : terms.read(position); k-- > 0; ) {
      need(values[k] >= 0, "terms");
      const at = grid.cellOf(id, columns[k]);
      grid.cells[at] = values[k];
    }
  }
}
