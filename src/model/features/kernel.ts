/** Numbers under a Gaussian kernel density: the mean of a normal curve around each of a class's values. */
import * as v from "valibot";
import { error } from "../../i18n/en/model.js";
import { firstNotBelow, range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import { type Distribution, momentsOf, quantiles } from "../../math/moments.js";
import { Coder, type Column, type Rows } from "../block.js";
import type { Context } from "../context.js";
import type { Description } from "../description.js";
import { type Aggregation, Feature, type KindDefinition, type Saved, type WriteSql } from "../feature.js";
import { addEach } from "../loops/add.js";
import { checkNumber } from "../options.js";
import { KeyedGrid } from "../tables/grid.js";

export interface KernelSpec {
  kind: "kernel";
  /** Values are first rounded to a multiple of this, so that the model's size does not grow with the rows. */
  step?: number;
}

/** offset + weight · log Σ count · exp(−((x − value) / bandwidth)² / 2) */
export interface KernelTerm {
  offset: number;
  weight: number;
  bandwidth: number;
  values: Float64Array;
  counts: Float64Array;
}

/** Values are kept exactly up to this many. */
const MOST_EXACT_VALUES = 2048;
/** A kernel this far below the nearest one, in logs, cannot change a double. */
const NEGLIGIBLE = 60;
const MAX_REMEMBERED_VALUES = 100_000;

export const KERNEL: KindDefinition<KernelSpec, KernelTerm[]> = {
  input: "number",
  schema: { spec: { step: v.optional(v.number()) } },
  check: ({ step }) => checkNumber("step", step ?? 1, 1e-300, 1e300),
  needsSample: ({ step }) => step === undefined,
  specOf(request, sample) {
    const distribution = sample?.distribution();
    if (!distribution || distribution.values.length <= MOST_EXACT_VALUES) return request;
    return { ...request, step: 2 ** Math.floor(Math.log2(silvermanBandwidth(distribution) / 32)) };
  },
  create: (binding, spec) => new Kernel(binding, spec),
  scorer(byClass, { at: [at] }) {
    const remembered = new Map<number, number[]>();
    const evidenceOf = (x: number): number[] => {
      const evidence = remembered.get(x) ?? byClass.map((term) => logDensity(term, x));
      if (remembered.size < MAX_REMEMBERED_VALUES) remembered.set(x, evidence);
      return evidence;
    };
    return { score: (columns, buffer) => addEach(columns[at] as Float64Array, evidenceOf, buffer) };
  },
};

export const kernelSql: WriteSql<KernelTerm[]> = (byClass, [x], sql) => ({
  subject: x,
  evidence(c) {
    const { offset, weight, bandwidth, values, counts } = byClass[c];
    const exponent = `power((${x} - v) / ${sql.number(bandwidth)}, 2) / 2`;
    const nearest = sql.named(sql.over("min", values, counts, exponent));
    const total = sql.over("sum", values, counts, `n * ${sql.exp(`${nearest} - ${exponent}`)}`);
    return `${sql.number(offset)} + ${sql.number(weight)} * (ln(${total}) - ${nearest})`;
  },
});

class Kernel extends Feature<KernelSpec, KernelTerm[]> {
  override readonly aggregations: Aggregation[] = [
    this.spec.step ? { by: "rounding", step: this.spec.step } : { by: "value" },
  ];
  private readonly grid = new KeyedGrid<number>(this.name);

  count(columns: readonly Column[], rows: Rows): void {
    const column = columns[this.at[0]] as Float64Array;
    const { step } = this.spec;
    const rounded = (x: number): number => (step ? Math.floor(x / step + 0.5) * step : x);
    const coder = new Coder<number>();
    const codes = new Int32Array(column.length).map((_, i) =>
      Number.isNaN(column[i]) ? -1 : coder.code(rounded(column[i])),
    );
    this.grid.count(codes, Int32Array.from([-1, ...coder.levels.map((value) => this.grid.findOrAdd(value))]), rows);
  }

  reclass(order: readonly number[]): void {
    this.grid.reclass(order);
  }

  add(other: Kernel, classOf: readonly number[], sign: number): void {
    this.grid.add(other.grid, (row) => this.grid.findOrAdd(other.grid.keys[row]), classOf, sign);
  }

  covers(other: Kernel, classOf: readonly number[]): boolean {
    return this.grid.covers(other.grid, (row) => this.grid.find(other.grid.keys[row]), classOf);
  }

  override checkCounts(context: Context): void {
    this.compile(context);
  }

  compile({ units, weights }: Context): KernelTerm[] | undefined {
    const densities = this.densities(units);
    if (!densities.every(({ bandwidth }) => bandwidth < Infinity))
      throw error("numbers-too-large", { column: this.name });
    if (densities.some(({ bandwidth }) => bandwidth === 0)) return undefined;
    return densities.map(({ values, weights: counts, bandwidth }, c) => {
      const weight = weights[0][c];
      const offset = -weight * Math.log(sum(counts) * bandwidth * Math.sqrt(2 * Math.PI));
      return { offset, weight, bandwidth, values, counts };
    });
  }

  describe({ units }: Context): Description {
    const densities = this.densities(units);
    return {
      form: "kernel",
      totals: this.grid.classTotals(),
      means: densities.map((density) => momentsOf(density).mean),
      bandwidths: densities.map(({ bandwidth }) => bandwidth),
    };
  }

  save(): Saved {
    return { numbers: this.usedRows().map((row) => [this.grid.keys[row], ...this.grid.row(row)]) };
  }

  load({ numbers }: Saved): boolean {
    for (const [value] of numbers) this.grid.findOrAdd(value);
    return this.grid.load(numbers.map((row) => row.slice(1)));
  }

  private usedRows(): number[] {
    const { grid } = this;
    return range(grid.rows)
      .filter((row) => grid.rowTotal(row) > 0)
      .sort((a, b) => grid.keys[a] - grid.keys[b]);
  }

  /** A class borrows the column's values if it has none, and the column's bandwidth if its own do not vary. */
  private densities(units: readonly number[]): (Distribution & { bandwidth: number })[] {
    const { grid } = this;
    const used = this.usedRows();
    const distribution = (weightOf: (row: number) => number): Distribution => {
      const rows = used.filter((row) => weightOf(row) > 0);
      return { values: Float64Array.from(rows, (row) => grid.keys[row]), weights: Float64Array.from(rows, weightOf) };
    };
    const all = distribution((row) => sum(grid.row(row).map((count, c) => count / units[c])));
    const overall = silvermanBandwidth(all);
    return range(grid.classes).map((c) => {
      const own = distribution((row) => grid.cells[row * grid.classes + c] / units[c]);
      return { ...(own.values.length > 0 ? own : all), bandwidth: silvermanBandwidth(own) || overall };
    });
  }
}

/** 0.9 · min(sd, IQR / 1.34) · n^(−1/5), which is R's `bw.nrd0`. It is 0 for values that do not vary. */
function silvermanBandwidth(distribution: Distribution): number {
  if (distribution.values.length < 2) return 0;
  const { weight, squares } = momentsOf(distribution);
  const deviation = Math.sqrt(squares / (weight > 1 ? weight - 1 : weight));
  const [low, high] = quantiles(distribution, [0.25, 0.75]);
  return 0.9 * (Math.min(deviation, (high - low) / 1.34) || deviation) * weight ** -0.2;
}

/** Sums outwards from x, relative to the nearest kernel, so that a far outlier keeps its true tiny density. */
function logDensity({ offset, weight, bandwidth, values, counts }: KernelTerm, x: number): number {
  const exponent = (i: number): number =>
    i < 0 || i >= values.length ? Infinity : ((x - values[i]) / bandwidth) ** 2 / 2;
  const above = firstNotBelow(values, x);
  const nearest = Math.min(exponent(above - 1), exponent(above));
  let total = 0;
  for (const step of [-1, 1]) {
    for (let i = step < 0 ? above - 1 : above; exponent(i) - nearest < NEGLIGIBLE; i += step) {
      total += counts[i] * Math.exp(nearest - exponent(i));
    }
  }
  return weight && offset + weight * (Math.log(total) - nearest);
}
