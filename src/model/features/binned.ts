import { firstNotBelow, range, STRETCH } from "../../math/arrays.js";
import type {
  Aggregation,
  Context,
  Description,
  Evidence,
  Feature,
  Rows,
  Saved,
  ScoreBuffer,
  Spec,
} from "../feature.js";
import { partOfRows } from "../feature.js";
import { addFromTable, describeTable, evidenceTable } from "../frequencies.js";
import { Grid, sameRows } from "../grid.js";
import { BinFinder } from "./bin-finder.js";

const found = new Int32Array(STRETCH);

/** Numbers cut into bins (a, b], as by R's `cut`, with open outer ends. */
export class Binned implements Feature<Float64Array> {
  readonly aggregation: Aggregation;
  readonly name: string;
  readonly spec: Spec & { kind: "binned" };
  readonly grid: Grid;
  private readonly finder: BinFinder;
  private readonly bins: Int32Array;

  constructor(name: string, spec: Spec & { kind: "binned" }) {
    this.name = name;
    this.spec = spec;
    this.aggregation = { by: "bin", edges: spec.edges };
    this.grid = new Grid(name, spec.edges.length + 1);
    this.bins = sameRows(this.grid.rows);
    this.finder = BinFinder.of(spec.edges);
  }

  count(column: Float64Array, rows: Rows): void {
    for (let from = 0; from < rows.length; from += STRETCH) {
      const part = partOfRows(rows, from, STRETCH);
      this.finder.find(column, from, part.length, found);
      this.grid.count(found, this.bins, part);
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
    const score = (column: Float64Array, buffer: ScoreBuffer): void => {
      this.finder.find(column, buffer.from, buffer.length, buffer.slots);
      addFromTable(table, buffer.slots, 0, slotOf, buffer);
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
