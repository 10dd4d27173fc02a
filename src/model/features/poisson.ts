import { error } from "../../i18n/en/model.js";
import { logFactorial, sum } from "../../math/logs.js";
import type { Context, Description, Evidence, Feature, Rows, Saved, ScoreBuffer } from "../feature.js";
import { NO_EVIDENCE } from "../feature.js";
import { Grid } from "../grid.js";

// The grid's two rows.
const VALUES = 0;
const TOTAL = 1;

export class Poisson implements Feature<Float64Array> {
  readonly spec = { kind: "poisson" } as const;
  readonly aggregation = { by: "value" } as const;
  readonly name: string;
  private readonly grid: Grid;

  constructor(name: string) {
    this.name = name;
    this.grid = new Grid(name, 2);
  }

  check(column: Float64Array): void {
    const value = column.find((x) => x < 0 || x % 1 > 0 || x > Number.MAX_SAFE_INTEGER);
    if (value !== undefined) throw error("not-a-count", { column: this.name, value });
  }

  count(column: Float64Array, { length, classes, weights }: Rows): void {
    const { cells, classes: width } = this.grid;
    for (let i = 0; i < length; i++) {
      if (Number.isNaN(column[i])) continue;
      const weight = weights ? weights[i] : 1;
      cells[VALUES * width + classes[i]] += weight;
      cells[TOTAL * width + classes[i]] += weight * column[i];
    }
  }

  reclass(order: readonly number[]): void {
    this.grid.reclass(order);
  }

  add(other: Poisson, classOf: readonly number[], sign: number): void {
    this.grid.add(other.grid, (row) => row, classOf, sign);
  }

  covers(other: Poisson, classOf: readonly number[]): boolean {
    return this.grid.covers(other.grid, (row) => row, classOf);
  }

  compile(context: Context): Evidence<Float64Array> {
    const { totals, rates } = this.describe(context);
    if (sum(totals) === 0) return NO_EVIDENCE;
    // log P(x) = −λ + x log λ − log x!
    const byClass = context.weights[0].map((weight, c) => ({
      weight,
      offset: -weight * rates[c],
      slope: weight && weight * Math.log(rates[c]),
    }));
    const score = (column: Float64Array, { from, length, stride, scores, informed }: ScoreBuffer): void => {
      this.check(column.subarray(from, from + length));
      for (let i = 0; i < length; i++) {
        const x = column[from + i];
        if (Number.isNaN(x)) continue;
        informed[i] = 1;
        const orders = logFactorial(x);
        for (let c = 0; c < byClass.length; c++) {
          const { offset, slope, weight } = byClass[c];
          scores[i * stride + c] += x === 0 ? offset : offset + slope * x - weight * orders;
        }
      }
    };
    return { terms: { form: "poisson", byClass }, score };
  }

  /** λ = (Σx + α) / n, as in R's naivebayes. A class with no values takes the whole column's rate. */
  describe({ settings }: Context): Description & { form: "poisson" } {
    const [totals, sums] = [this.grid.row(VALUES), this.grid.row(TOTAL)];
    const rate = (total: number, values: number): number => (total + settings.laplace) / (values || 1);
    const rates = totals.map((values, c) => (values > 0 ? rate(sums[c], values) : rate(sum(sums), sum(totals))));
    return { form: "poisson", totals, rates };
  }

  save(): Saved {
    return { numbers: [this.grid.row(VALUES), this.grid.row(TOTAL)] };
  }

  load({ numbers }: Saved): boolean {
    return this.grid.load(numbers);
  }
}
