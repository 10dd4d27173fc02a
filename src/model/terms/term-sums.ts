/** Summing a formula's values over a document's terms. With many classes, the values of common terms are remembered. */
import { withRoom } from "../../math/arrays.js";
import type { Document } from "./document.js";
import type { TermGrid, Values } from "./term-grid.js";

const MOST_CELLS = 2_000_000;
/** The start of a term whose values are not remembered. */
const RARE = 1;

export class TermSums {
  readonly values: Values;
  private readonly grid: TermGrid;
  private readonly least: number;
  private readonly classes: number;
  private added = 0;
  /** Where each term that has been met has its value for every class. */
  private starts = new Int32Array(0);
  private cells = new Float64Array(0);
  private filled = RARE + 1;

  /** The grid's counts of a term must not change once it has been summed. */
  constructor(grid: TermGrid, classes: number, least: number, values: Values) {
    this.grid = grid;
    this.classes = classes;
    this.least = least;
    this.values = values;
  }

  /** As `TermGrid.addValues`. A model that is learning is compiled for each text, so the first few remember nothing. */
  add(document: Document, from: number, to: number, sums: Float64Array, first: number): number {
    const { grid, classes, least, values } = this;
    this.added += to - from;
    if (!grid.sparse || 8 * this.added < grid.terms)
      return grid.addValues(document, from, to, least, values, sums, first);
    this.starts = withRoom(this.starts, grid.terms);
    const { ids, times } = document;
    let known = 0;
    for (let i = from; i < to; i++) {
      const id = ids[i];
      if (id < 0) continue;
      const amount = times ? times[i] : 1;
      this.starts[id] ||= this.remember(id);
      const { cells } = this;
      const start = this.starts[id];
      if (start > RARE) for (let c = 0; c < classes; c++) sums[first + c] += amount * cells[start + c];
      else {
        const total = grid.total(id);
        if (total < least) continue;
        grid.addRow(id, amount, total, values, sums, first);
      }
      known += amount;
    }
    return known;
  }

  private remember(id: number): number {
    const { grid, classes, filled } = this;
    const total = grid.total(id);
    if (4 * (grid.endOf(id) - grid.startOf(id)) < classes || total < this.least || filled > MOST_CELLS) return RARE;
    this.filled += classes;
    this.cells = withRoom(this.cells, this.filled);
    grid.addRow(id, 1, total, this.values, this.cells, filled);
    return filled;
  }
}
