import { firstNotBelow, range, STRETCH } from "../../math/arrays.js";
import type { Context, Description, Evidence, Feature, Rows, Saved, Sheet, Spec, Summary } from "../feature.js";
import { partOfRows } from "../feature.js";
import { addFromTable, describeTable, evidenceTable } from "../frequencies.js";
import { Grid, sameRows } from "../grid.js";

/** Finds bins quickly: an even grid over the edges narrows each binary search to the few edges in one cell. */
class BinFinder {
  private readonly edges: Float64Array;
  private readonly low: number;
  private readonly scale: number;
  /** How many edges lie in earlier cells. */
  private readonly before: Uint16Array;

  constructor(edges: readonly number[]) {
    const cells = 8 * edges.length;
    this.edges = Float64Array.from([...edges, Infinity]);
    this.low = edges[0] ?? Infinity;
    const scale = cells / (edges[edges.length - 1] - this.low);
    this.scale = Number.isFinite(scale) ? scale : 0;
    this.before = new Uint16Array(cells + 2);
    for (const edge of edges) this.before[(((edge - this.low) * this.scale) | 0) + 1]++;
    for (let cell = 1; cell < this.before.length; cell++) this.before[cell] += this.before[cell - 1];
  }

  /** Writes the bin of each of `length` values, or −1 for a missing one. */
  find(values: Float64Array, from: number, length: number, bins: Int32Array): void {
    const { edges, low, scale, before } = this;
    const last = edges.length - 1;
    const high = last > 0 ? edges[last - 1] : low;
    for (let i = 0; i < length; i++) {
      const x = values[from + i];
      if (x > low && x <= high) {
        const cell = ((x - low) * scale) | 0;
        const first = before[cell];
        const end = before[cell + 1];
        // Nearly every cell holds one edge or none, which a comparison settles without a branch.
        bins[i] = end - first > 1 ? firstNotBelow(edges, x, first, end) : first + +(edges[first] < x);
      } else bins[i] = x <= low ? 0 : x > high ? last : -1;
    }
  }
}

/** Numbers cut into bins (a, b], as by R's `cut`, with open outer ends. */
export class Binned implements Feature<Float64Array> {
  readonly summary: Summary;
  readonly name: string;
  readonly spec: Spec & { kind: "binned" };
  readonly grid: Grid;
  private readonly finder: BinFinder;
  private readonly bins: Int32Array;

  constructor(name: string, spec: Spec & { kind: "binned" }) {
    this.name = name;
    this.spec = spec;
    this.summary = { by: "bin", edges: spec.edges };
    this.grid = new Grid(name, spec.edges.length + 1);
    this.bins = sameRows(this.grid.rows);
    this.finder = new BinFinder(spec.edges);
  }

  count(column: Float64Array, rows: Rows): void {
    const bins = new Int32Array(Math.min(STRETCH, rows.length));
    for (let from = 0; from < rows.length; from += STRETCH) {
      const part = partOfRows(rows, from, STRETCH);
      this.finder.find(column, from, part.length, bins);
      this.grid.count(bins, this.bins, part);
    }
  }

  /** The bin of each cell, or −1. */
  rowsOf(column: Float64Array): Int32Array {
    const bins = new Int32Array(column.length);
    this.finder.find(column, 0, column.length, bins);
    return bins;
  }

  reclass(order: readonly number[]): void {
    this.grid.reclass(order);
  }

  /** The other's edges may be finer, as long as they include these. */
  add(other: Binned, classOf: readonly number[], sign: number): void {
    const binOf = (bin: number): number => firstNotBelow(this.spec.edges, other.spec.edges[bin] ?? Infinity);
    this.grid.add(other.grid, binOf, classOf, sign);
  }

  covers(other: Binned, classOf: readonly number[]): boolean {
    return this.grid.covers(other.grid, (bin) => bin, classOf);
  }

  compile(context: Context): Evidence<Float64Array> {
    const bins = this.grid.rows;
    const table = evidenceTable(this.grid, range(bins), context);
    const slotOf = this.bins.map((bin) => (bin < 0 ? bins : bin) * this.grid.classes);
    const score = (column: Float64Array, sheet: Sheet): void => {
      this.finder.find(column, sheet.from, sheet.length, sheet.slots);
      addFromTable(table, sheet.slots, 0, slotOf, sheet);
    };
    return { terms: { form: "bins", edges: this.spec.edges, table }, score };
  }

  describe(context: Context): Description {
    const bins = range(this.grid.rows);
    const names = bins.map((bin) => binName(this.spec.edges, bin));
    return describeTable(this.grid, bins, names, context);
  }

  save(): Saved {
    return { numbers: range(this.grid.rows).map((bin) => this.grid.row(bin)) };
  }

  load({ numbers }: Saved): boolean {
    return this.grid.load(numbers);
  }
}

/** The interval that bins `first` to `last` cover. */
export function binName(
  edges: readonly number[],
  first: number,
  last = first,
  show = (edge: number): unknown => Number(edge.toPrecision(12)),
  separator = ", ",
): string {
  return `(${first === 0 ? "-∞" : show(edges[first - 1])}${separator}${last === edges.length ? "∞)" : `${show(edges[last])}]`}`;
}
