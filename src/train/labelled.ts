import { error } from "../i18n/en/model.js";
import { type Coded, filterRows, type Labelled } from "../model/block.js";
import type { ColumnRule, Reading } from "../model/state.js";
import type { Drawn } from "./engine.js";

/** The input columns' rules, then the target's, then the weight's if there is one. */
export function rulesOf({ features, target, weight }: Reading): ColumnRule[] {
  return weight ? [...features, target, weight] : [...features, target];
}

export function checkWeight(value: number, { weight }: Reading): void {
  if (!(value >= 0 && value < 1e18)) throw error("bad-weight", { column: weight?.name ?? "", value });
}

/** Takes the labels and weights off blocks read with `rulesOf`, and drops the rows that cannot be counted. */
export class Labeller {
  unlabelled = 0;
  private seen = 0;
  private readonly reading: Reading;

  constructor(reading: Reading) {
    this.reading = reading;
  }

  label({ length, columns, positions }: Drawn): Labelled {
    const count = this.reading.features.length;
    const [labels, weights] = columns.slice(count) as [Coded, Float64Array?];
    const block = { length, columns: columns.slice(0, count), labels, weights, positions: positions ?? this.seen };
    this.seen += length;
    if (!weights && !labels.codes.includes(-1)) return block;
    return filterRows(block, (row) => {
      if (labels.codes[row] < 0) {
        this.unlabelled++;
        return false;
      }
      const weight = weights?.[row] ?? 1;
      checkWeight(weight, this.reading);
      return weight > 0;
    });
  }
}
