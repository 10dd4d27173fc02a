/** What the kinds that are frequency tables have in common. */
import * as v from "valibot";
import { range } from "../../math/arrays.js";
import type { Column } from "../block.js";
import { type AnySpec, Feature, type SqlTerm, type SqlWriter, type Tuner } from "../feature.js";
import { HUGE, number } from "../schemas.js";
import { type Axis, sizeOf } from "./axes.js";
import type { Tabled, TableEvidence } from "./frequencies.js";
import type { Grid } from "./grid.js";

export const TABLE_FIT: v.GenericSchema = v.strictObject({ bandwidth: number(0, HUGE) });

export abstract class TableFeature<Spec extends AnySpec> extends Feature<Spec, TableEvidence> implements Tabled {
  override readonly table: Tabled = this;
  abstract readonly grid: Grid;
  abstract readonly axes: readonly Axis[];
  abstract locate(columns: readonly Column[], length: number): Int32Array;

  reclass(order: readonly number[]): void {
    this.grid.reclass(order);
  }

  add(other: this, classOf: readonly number[], sign: number): void {
    this.grid.add(other.grid, (row) => row, classOf, sign);
  }

  covers(other: this, classOf: readonly number[]): boolean {
    return this.grid.covers(other.grid, (row) => row, classOf);
  }

  override heldOut<HeldOut>(tuner: Tuner<HeldOut>): HeldOut {
    return tuner.table(this);
  }
}

/** How many rows a table has when each axis starts with a place for "unknown". */
export function rowsAlong(axes: readonly Axis[]): number {
  return axes.reduce((rows, axis) => rows * (1 + sizeOf(axis)), 1);
}

export function tableSql({ axes, classes, table }: TableEvidence, cells: readonly string[], sql: SqlWriter): SqlTerm {
  const places = axes.map((axis, k) =>
    sql.named(axis.edges ? sql.bin(axis.edges, cells[k]) : sql.level(axis.levels, cells[k])),
  );
  const offsets = places.map((place, k) => `coalesce(${place}, 0) * ${rowsAlong(axes.slice(k + 1))}`);
  const subject = axes.length === 1 ? places[0] : sql.named(`NULLIF(${offsets.join(" + ")}, 0)`);
  const rows = range(rowsAlong(axes)).slice(1);
  return {
    subject,
    evidence: (c) =>
      sql.item(
        rows.map((row) => table[row * classes + c]),
        subject,
      ),
  };
}
