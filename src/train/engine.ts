import type { Block } from "../model/block.js";
import type { Counts } from "../model/counts.js";
import type { Reading } from "../model/state.js";
import type { Table } from "../table/table.js";

/** Rows with the columns of `rulesOf(reading)`, and their places in the table if it has any. */
export interface Drawn extends Block {
  readonly positions?: Float64Array;
}

/** A SQL engine behind a table, which can narrow down and count its rows faster than a pass over them in order would. */
export interface Engine {
  /** The `size` rows of lowest priority, or about as many from all through the table. */
  draw(reading: Reading, size: number, seed: number): Promise<Drawn & { complete: boolean }>;
  /** The same, from each of these classes. */
  drawClasses(reading: Reading, classes: readonly string[], size: number, seed: number): Promise<Drawn>;
  /** For rows on this machine: shows them all, in no order. If it has to start again, it calls `begin` again. */
  scan?(reading: Reading, begin: () => (block: Block) => void): Promise<void>;
  /** For rows in a cluster: adds them to counts whose features all have aggregations. Returns how many had no label. */
  aggregate?(reading: Reading, counts: Counts): Promise<number>;
}

export interface Source extends Table {
  readonly engine?: Engine;
}
