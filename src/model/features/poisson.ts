/** Counts of events, under a Poisson distribution for each class. */
import { error } from "../../i18n/en/model.js";
import { logFactorial, sum } from "../../math/logs.js";
import type { Column, Rows } from "../block.js";
import type { Context } from "../context.js";
import type { Description } from "../description.js";
import { Feature, type KindDefinition, type Saved, type WriteSql } from "../feature.js";
import { addEach } from "../loops/add.js";
import { Grid } from "../tables/grid.js";

export interface PoissonSpec {
  kind: "poisson";
}

/** For each class: offset + slope · x − weight · log x!, or `floor` for an x above zero where the rate is zero. */
export type PoissonEvidence = { offset: number; slope: number; weight: number; floor?: number }[];

export const POISSON: KindDefinition<PoissonSpec, PoissonEvidence> = {
  input: "number",
  schema: { spec: {} },
  create: (binding) => new Poisson(binding, { kind: "poisson" }),
  scorer(byClass, { name, at: [at] }) {
    const evidence = new Float64Array(byClass.length);
    const evidenceOf = (x: number): Float64Array => {
      checkCount(x, name);
      const orders = logFactorial(x);
      for (let c = 0; c < byClass.length; c++) {
        const { offset, slope, weight, floor } = byClass[c];
        evidence[c] = x === 0 ? offset : (floor ?? offset + slope * x - weight * orders);
      }
      return evidence;
    };
    return { score: (columns, buffer) => addEach(columns[at] as Float64Array, evidenceOf, buffer) };
  },
  // log x! is left out: a density has one weight for all classes, so it cancels, except against a floor.
};

export const poissonSql: WriteSql<PoissonEvidence> = (byClass, [x], { number }) => {
  if (byClass.some(({ floor }) => floor !== undefined)) throw error("option-conflict", { options: ["floor", "to"] });
  return {
    subject: x,
    evidence: (c) =>
      `${number(byClass[c].offset)} + CASE WHEN ${x} = 0 THEN 0 ELSE ${number(byClass[c].slope)} * ${x} END`,
  };
};

function checkCount(value: number, column: string): void {
  if (value < 0 || value % 1 > 0 || value > Number.MAX_SAFE_INTEGER) throw error("not-a-count", { column, value });
}

// The grid's two rows.
const VALUES = 0;
const TOTAL = 1;

class Poisson extends Feature<PoissonSpec, PoissonEvidence> {
  override readonly aggregations = [{ by: "value" }] as const;
  private readonly grid = new Grid(this.name, 2);

  override check(columns: readonly Column[]): void {
    for (const value of columns[this.at[0]] as Float64Array) checkCount(value, this.name);
  }

  count(columns: readonly Column[], { length, classes, weights }: Rows): void {
    const column = columns[this.at[0]] as Float64Array;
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

  /** log P(x) = −λ + x log λ − log x! */
  compile(context: Context): PoissonEvidence | undefined {
    const { totals, rates } = this.describe(context);
    if (sum(totals) === 0) return undefined;
    const { floor } = context.settings;
    return context.weights[0].map((weight, c) => ({
      ...(floor && rates[c] === 0 && { floor: weight * Math.log(floor) }),
      weight,
      offset: -weight * rates[c],
      slope: weight && weight * Math.log(rates[c]),
    }));
  }

  /** λ = (Σx + α) / n, as in R's naivebayes. A class with no values takes the whole column's rate. */
  describe({ settings, units }: Context): Description & { form: "poisson" } {
    const [values, sums] = [VALUES, TOTAL].map((row) => this.grid.row(row).map((count, c) => count / units[c]));
    const rate = (total: number, n: number): number => (total + settings.laplace) / (n || 1);
    const rates = values.map((n, c) => (n > 0 ? rate(sums[c], n) : rate(sum(sums), sum(values))));
    return { form: "poisson", totals: this.grid.row(VALUES), rates };
  }

  save(): Saved {
    return { numbers: this.grid.save() };
  }

  load({ numbers }: Saved): boolean {
    return this.grid.load(numbers);
  }
}
