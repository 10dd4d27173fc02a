import { firstNotBelow } from "../../math/arrays.js";

const CELLS_AN_EDGE = 4;
const finders = new WeakMap<readonly number[], BinFinder>();

/** Finds bins quickly: an even grid over the edges leaves most values one edge to be compared with. */
export class BinFinder {
  private readonly edges: readonly number[];
  private readonly low: number;
  private readonly scale: number;
  /** For each cell of the grid: how many edges lie before it, then the one within it, or NaN if there are several. */
  private readonly cells: Float64Array;
  private finer: BinFinder | undefined;
  private unions: Int32Array | undefined;

  /** Copies of a model share their edges, and so their finders. */
  static of(edges: readonly number[]): BinFinder {
    if (!finders.has(edges)) finders.set(edges, new BinFinder(edges));
    return finders.get(edges) as BinFinder;
  }

  private constructor(edges: readonly number[]) {
    const count = CELLS_AN_EDGE * edges.length;
    const scale = count / (edges[edges.length - 1] - edges[0]);
    this.edges = edges;
    this.low = edges[0] ?? 0;
    this.scale = Number.isFinite(scale) ? scale : 0;
    this.cells = new Float64Array(2 * count + 2);
    const cellOf = (edge: number): number => ((edge - this.low) * this.scale) | 0;
    for (let cell = 0, passed = 0; cell <= count; cell++) {
      const before = passed;
      while (passed < edges.length && cellOf(edges[passed]) === cell) passed++;
      this.cells[2 * cell] = before;
      this.cells[2 * cell + 1] = passed === before ? Infinity : passed === before + 1 ? edges[before] : NaN;
    }
  }

  /** Writes the bin of each of `length` values, or −1 for a missing one. */
  find(values: Float64Array, from: number, length: number, bins: Int32Array): void {
    const { low, scale, cells } = this;
    const end = cells.length / 2;
    for (let i = 0; i < length; i++) {
      const x = values[(from + i) | 0];
      const place = (x - low) * scale;
      const at = place > 0 && place < end ? place << 1 : 0;
      const edge = cells[at | 1];
      bins[i] = place < end && !Number.isNaN(edge) ? (cells[at] | 0) + +(edge < x) : this.search(x);
    }
  }

  /** The bin here of each of a finer one's, from −1 on. Undefined unless these bins are unions of those. */
  binsOf(finer: BinFinder): Int32Array | undefined {
    if (finer !== this.finer) {
      const isUnion = this.edges.every((edge) => finer.edges[finer.search(edge)] === edge);
      this.unions = isUnion ? Int32Array.from([NaN, ...finer.edges, Infinity], (x) => this.search(x)) : undefined;
      this.finer = finer;
    }
    return this.unions;
  }

  private search(x: number): number {
    return Number.isNaN(x) ? -1 : firstNotBelow(this.edges, x);
  }
}
