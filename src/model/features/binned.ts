/** Numbers cut into bins, which are then levels. */
import { error } from "../../i18n/en/model.js";
import { range, STRETCH } from "../../math/arrays.js";
import { type Column, partOfRows, type Rows } from "../block.js";
import type { Context } from "../context.js";
import type { Description } from "../description.js";
import type { Aggregation, Binding, Bins, KindDefinition, SampledColumn, Saved } from "../feature.js";
import { LIMITS } from "../limits.js";
import { addFromTable } from "../loops/add.js";
import { BinFinder } from "../loops/bin-finder.js";
import { numbers } from "../schemas.js";
import { type Axis, placesOf } from "../tables/axes.js";
import { describeTable, type TableEvidence, type TableFit, tableEvidence } from "../tables/frequencies.js";
import { Grid, sameRows } from "../tables/grid.js";
import { TABLE_FIT, TableFeature } from "../tables/table-feature.js";

export interface BinnedSpec {
  kind: "binned";
  edges: readonly number[];
}

export const BINNED: KindDefinition<BinnedSpec, TableEvidence, { kind: "binned"; bins?: Bins }> = {
  input: "number",
  schema: { spec: { edges: numbers() }, fitted: TABLE_FIT },
  check: ({ edges }, name) => checkEdges(edges, name),
  complete: (request, { bins }) => ({ ...request, bins: request.bins ?? bins }),
  needsSample: ({ bins }) => !Array.isArray(bins),
  specOf: ({ kind, bins }, sample) => ({
    kind,
    edges: Array.isArray(bins) ? [...bins] : (sample as SampledColumn).edges(bins === undefined ? bins : String(bins)),
  }),
  create: (binding, spec) => new Binned(binding, spec),
  scorer({ axes: [{ edges = [] }], classes, table }, { at: [at] }) {
    const finder = BinFinder.of(edges);
    const slots = sameRows(edges.length + 1).map((bin) => (1 + bin) * classes);
    return {
      score(columns, buffer) {
        const kept = buffer.binned[at];
        const bins = kept?.bins ?? buffer.slots;
        if (kept) kept.finder = finder;
        finder.find(columns[at] as Float64Array, buffer.from, buffer.length, bins);
        addFromTable(table, bins, 0, slots, buffer);
      },
    };
  },
};

export function checkEdges(edges: readonly number[], column: string): void {
  const rising = edges.every((edge, i) => Number.isFinite(edge) && !(edge <= edges[i - 1]));
  if (!rising || edges.length >= LIMITS.bins) throw error("option-bad-edges", { column, most: LIMITS.bins });
}

const found = new Int32Array(STRETCH);

class Binned extends TableFeature<BinnedSpec> {
  override readonly aggregations: Aggregation[];
  readonly grid: Grid;
  readonly axes: readonly Axis[];
  private readonly finder: BinFinder;
  private readonly bins: Int32Array;

  constructor(binding: Binding, spec: BinnedSpec) {
    super(binding, spec);
    const { edges } = spec;
    this.axes = [{ edges }];
    this.aggregations = [{ by: "bin", edges }];
    this.grid = new Grid(this.name, edges.length + 1);
    this.bins = sameRows(this.grid.rows);
    this.finder = BinFinder.of(edges);
  }

  count(columns: readonly Column[], rows: Rows): void {
    for (let from = 0; from < rows.length; from += STRETCH) {
      const part = partOfRows(rows, from, STRETCH);
      this.finder.find(columns[this.at[0]] as Float64Array, from, part.length, found);
      this.grid.count(found, this.bins, part);
    }
  }

  locate(columns: readonly Column[], length: number): Int32Array {
    return placesOf(this.axes[0], columns[this.at[0]], length);
  }

  compile(context: Context<TableFit>): TableEvidence {
    return tableEvidence(this, range(this.grid.rows), this.axes, context);
  }

  describe(context: Context): Description {
    return describeTable(this.grid, range(this.grid.rows), this.axes[0], context);
  }

  save(): Saved {
    return { numbers: this.grid.save() };
  }

  load(saved: Saved): boolean {
    return this.grid.load(saved.numbers);
  }
}
