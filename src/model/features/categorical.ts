/** Names: P(level | class) is the level's share of the class's rows. */
import * as v from "valibot";
import { byCodePoint, range } from "../../math/arrays.js";
import type { Coded, Column, Rows } from "../block.js";
import type { Context } from "../context.js";
import type { Description } from "../description.js";
import type { Binding, KindDefinition, Levels, Saved } from "../feature.js";
import { addFromTable } from "../loops/add.js";
import { Dictionary } from "../loops/dictionary.js";
import { strings } from "../schemas.js";
import { levelFinder } from "../spelling.js";
import { type Axis, placesOf } from "../tables/axes.js";
import { describeTable, type TableEvidence, type TableFit, tableEvidence } from "../tables/frequencies.js";
import { KeyedGrid } from "../tables/grid.js";
import { TABLE_FIT, TableFeature } from "../tables/table-feature.js";

export interface CategoricalSpec {
  kind: "categorical";
  /** Declared levels count as levels even when no row has them, as in an R factor. */
  levels?: readonly string[];
}

export const CATEGORICAL: KindDefinition<CategoricalSpec, TableEvidence> = {
  input: "level",
  schema: { spec: { levels: v.optional(strings) }, fitted: TABLE_FIT },
  complete: (request, { declared }) => ({ ...request, levels: request.levels ?? declared?.levels }),
  create: (binding, spec) => new Categorical(binding, spec),
  scorer({ axes, classes, table }, { at: [at] }) {
    const find = levelFinder(axes[0].levels ?? []);
    const slots = new Dictionary((level) => (1 + find(level)) * classes, 0);
    return {
      score(columns, buffer) {
        const { codes, levels } = columns[at] as Coded;
        addFromTable(table, codes, buffer.from, slots.of(levels), buffer);
      },
    };
  },
};

class Categorical extends TableFeature<CategoricalSpec> {
  override readonly aggregations = [{ by: "value" }] as const;
  override readonly levels: Levels = {
    declared: this.spec.levels,
    totals: () => this.usedRows().map((row) => [this.grid.keys[row], this.grid.rowTotal(row)]),
    has: (level) => this.grid.find(level) >= 0 && this.isUsed(this.grid.find(level)),
    respell: (spelling) => this.respell(spelling),
  };
  grid: KeyedGrid<string>;
  /** They take the first rows. */
  private readonly declared: readonly string[];
  private dictionary = this.newDictionary();

  constructor(binding: Binding, spec: CategoricalSpec) {
    super(binding, spec);
    this.declared = [...new Set(spec.levels)];
    this.grid = this.emptyGrid(0);
  }

  get axes(): Axis[] {
    return [{ levels: this.grid.keys }];
  }

  count(columns: readonly Column[], rows: Rows): void {
    const { codes, levels } = columns[this.at[0]] as Coded;
    this.grid.count(codes, this.dictionary.of(levels), rows);
  }

  /** A level that a block lists, but no counted row has, must not hide another spelling of it that has counts. */
  locate(columns: readonly Column[], length: number): Int32Array {
    const [rows, axis] = this.used();
    return placesOf(axis, columns[this.at[0]], length).map((place) => rows[place] ?? -1);
  }

  override add(other: Categorical, classOf: readonly number[], sign: number): void {
    this.grid.add(other.grid, (row) => this.grid.findOrAdd(other.grid.keys[row]), classOf, sign);
  }

  override covers(other: Categorical, classOf: readonly number[]): boolean {
    return this.grid.covers(other.grid, (row) => this.grid.find(other.grid.keys[row]), classOf);
  }

  compile(context: Context<TableFit>): TableEvidence {
    const [rows, axis] = this.used();
    return tableEvidence(this, rows, [axis], context);
  }

  describe(context: Context): Description {
    return describeTable(this.grid, ...this.used(), context);
  }

  save(): Saved {
    const rows = this.usedRows();
    return { keys: rows.map((row) => this.grid.keys[row]), numbers: rows.map((row) => this.grid.row(row)) };
  }

  load({ keys = [], numbers }: Saved): boolean {
    const byRow: number[][] = [];
    for (const [i, key] of keys.entries()) byRow[this.grid.findOrAdd(key)] = numbers[i];
    const complete = keys.length === numbers.length && keys.length === this.grid.rows;
    return complete && this.grid.load(Array.from(byRow, (row) => row ?? [-1]));
  }

  private respell(spelling: ReadonlyMap<string, string>): void {
    const old = this.grid;
    this.grid = this.emptyGrid(old.classes);
    this.dictionary = this.newDictionary();
    this.grid.add(
      old,
      (row) => this.grid.findOrAdd(spelling.get(old.keys[row]) ?? old.keys[row]),
      range(old.classes),
      1,
    );
  }

  private newDictionary(): Dictionary {
    return new Dictionary((level) => this.grid.findOrAdd(level), -1);
  }

  private isUsed(row: number): boolean {
    return row < this.declared.length || this.grid.rowTotal(row) > 0;
  }

  private usedRows(): number[] {
    const { keys, rows } = this.grid;
    return range(rows)
      .filter((row) => this.isUsed(row))
      .sort((a, b) => byCodePoint(keys[a], keys[b]));
  }

  private used(): [rows: number[], axis: Axis] {
    const rows = this.usedRows();
    return [rows, { levels: rows.map((row) => this.grid.keys[row]) }];
  }

  private emptyGrid(classes: number): KeyedGrid<string> {
    const grid = new KeyedGrid<string>(this.name);
    grid.reclass(Array(classes).fill(-1));
    for (const level of this.declared) grid.findOrAdd(level);
    return grid;
  }
}
