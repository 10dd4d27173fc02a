/**
 * A frequency table over two or three columns, for what they say together. Every row is counted. A cell that is
 * missing, or whose level the table does not list, goes under "unknown", and the evidence is then that of the others.
 */
import * as v from "valibot";
import { range, STRETCH } from "../../math/arrays.js";
import { type Column, cellOf, partOfRows, type Rows } from "../block.js";
import type { Context } from "../context.js";
import type { Description } from "../description.js";
import type { Aggregation, Binding, KindDefinition, Saved } from "../feature.js";
import { addFromTable } from "../loops/add.js";
import { BinFinder } from "../loops/bin-finder.js";
import type { ScoreBuffer } from "../loops/buffer.js";
import { checkNumber } from "../options.js";
import { list, numbers, strings } from "../schemas.js";
import { type Axis, namesOf, placerOf, placesOf, sizeOf } from "../tables/axes.js";
import { type TableEvidence, type TableFit, tableEvidence } from "../tables/frequencies.js";
import { Grid, sameRows } from "../tables/grid.js";
import { rowsAlong, TABLE_FIT, TableFeature } from "../tables/table-feature.js";
import { checkEdges } from "./binned.js";

export interface JointSpec {
  kind: "joint";
  /** One for each input. */
  axes: readonly Axis[];
}

export const MOST_JOINT_ROWS = 5000;

const AXIS = v.union([v.strictObject({ levels: strings }), v.strictObject({ edges: numbers() })]);

export const JOINT: KindDefinition<JointSpec, TableEvidence> = {
  input: "several",
  schema: { spec: { axes: list(AXIS, 2, 3) }, fitted: TABLE_FIT },
  inputsOf: ({ axes }) => axes.map(({ edges }) => (edges ? "number" : "level")),
  check({ axes }, name) {
    for (const { edges = [] } of axes) checkEdges(edges, name);
    checkNumber("axes", rowsAlong(axes), 1, MOST_JOINT_ROWS);
  },
  create: (binding, spec) => new Joint(binding, spec),
  scorer({ axes, classes, table }, { at, inputs }) {
    const locate = locator(axes, at);
    const slots = sameRows(rowsAlong(axes)).map((row) => row * classes);
    return {
      score(columns, buffer) {
        for (const column of at) buffer.binned[column] ??= { bins: new Int32Array(buffer.slots.length) };
        locate(columns, buffer.from, buffer.length, buffer.slots, buffer.binned);
        addFromTable(table, buffer.slots, 0, slots, buffer);
      },
      cellsRead: (columns) => ({
        inputs: range(axes.length)
          .filter((k) => placesOf(axes[k], columns[at[k]], 1)[0] >= 0)
          .map((k) => ({ column: inputs[k], value: String(cellOf(columns[at[k]], 0)) })),
      }),
    };
  },
};

const [places, found] = [new Int32Array(STRETCH), new Int32Array(STRETCH)];

/** Writes the table's row for up to STRETCH rows of a block. It is a number whose digits are the places, from 1. */
function locator(axes: readonly Axis[], at: readonly number[]) {
  const [placers, sizes] = [axes.map(placerOf), axes.map(sizeOf)];
  const finders = axes.map(({ edges }) => edges && BinFinder.of(edges));
  return (
    columns: readonly Column[],
    from: number,
    length: number,
    rows: Int32Array,
    binned?: ScoreBuffer["binned"],
  ) => {
    for (let k = 0; k < placers.length; k++) {
      const base = k === 0 ? 0 : sizes[k] + 1;
      // One search of a column's own bins serves every table whose bins are unions of them.
      const own = binned?.[at[k]];
      const unions = own?.finder && finders[k]?.binsOf(own.finder);
      if (unions) for (let i = 0; i < length; i++) places[i] = unions[own.bins[i] + 1];
      else placers[k](columns[at[k]], from, length, places);
      for (let i = 0; i < length; i++) rows[i] = Math.imul(rows[i], base) + places[i] + 1;
    }
  };
}

class Joint extends TableFeature<JointSpec> {
  override readonly aggregations: Aggregation[];
  readonly grid: Grid;
  readonly axes: readonly Axis[];
  private readonly locator: ReturnType<typeof locator>;
  private readonly rows: Int32Array;

  constructor(binding: Binding, spec: JointSpec) {
    super(binding, spec);
    this.axes = spec.axes;
    this.aggregations = spec.axes.map(({ edges }) => (edges ? { by: "bin", edges } : { by: "value" }));
    this.grid = new Grid(this.name, rowsAlong(spec.axes));
    this.rows = sameRows(this.grid.rows);
    this.locator = locator(spec.axes, this.at);
  }

  count(columns: readonly Column[], rows: Rows): void {
    for (let from = 0; from < rows.length; from += STRETCH) {
      const part = partOfRows(rows, from, STRETCH);
      this.locator(columns, from, part.length, found);
      this.grid.count(found, this.rows, part);
    }
  }

  locate(columns: readonly Column[], length: number): Int32Array {
    const rows = new Int32Array(length);
    for (let from = 0; from < length; from += STRETCH)
      this.locator(columns, from, Math.min(STRETCH, length - from), rows.subarray(from));
    for (let i = 0; i < length; i++) rows[i] ||= -1;
    return rows;
  }

  /** The textbook has no joint terms. */
  compile(context: Context<TableFit>): TableEvidence | undefined {
    return context.fitted && tableEvidence(this, range(this.grid.rows).slice(1), this.axes, context);
  }

  describe(context: Context<TableFit>): Description {
    const { axes, grid, inputs } = this;
    const table = this.compile(context)?.table;
    const cells = range(grid.rows).map((row) => ({
      levels: axes.map((axis, k) => (Math.floor(row / rowsAlong(axes.slice(k + 1))) % (1 + sizeOf(axis))) - 1),
      counts: grid.row(row),
      contribution: range(grid.classes).map((c) => table?.[row * grid.classes + c] ?? 0),
    }));
    return {
      form: "joint",
      axes: axes.map((axis, k) => ({ column: inputs[k], ...axis, levels: namesOf(axis) })),
      totals: grid.classTotals(),
      cells: cells.filter(({ levels }, row) => !levels.includes(-1) && grid.rowTotal(row) > 0),
    };
  }

  save(): Saved {
    return { numbers: this.grid.save() };
  }

  load(saved: Saved): boolean {
    return this.grid.load(saved.numbers);
  }
}
