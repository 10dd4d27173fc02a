import type { Block } from "../model/block.js";
import type { Counts } from "../model/counts.js";
import type { Reading } from "../model/state.js";
import type { Table } from "../table/table.js";

/** A SQL engine behind a table, which can sample and count it faster than a pass over the rows in order would. */
export interface Engine {
  /** Whether rows would have to cross a network. */
  readonly remote: boolean;
  /** About `size` rows from all through the table, with the columns of `rulesOf(reading)`. */
  sample(reading: Reading, size: number, seed: number): Promise<{ block: Block; complete: boolean }>;
  /** About `size` rows of each of these classes. */
  sampleClasses(reading: Reading, classes: readonly string[], size: number, seed: number): Promise<Block>;
  /** Adds every row to the counts, all of whose features have a aggregation. Returns how many rows had no label. */
  count(reading: Reading, counts: Counts): Promise<number>;
}

export interface Source extends Table {
  readonly engine?: Engine;
}
