import { error } from "../../i18n/en/model.js";
import { firstNotBelow, range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import { type Distribution, momentsOf, quantiles } from "../../math/moments.js";
import { Coder } from "../block.js";
import type { Context, Description, Evidence, Feature, KernelTerm, Rows, Saved, ScoreBuffer } from "../feature.js";
import { type Aggregation, NO_EVIDENCE, type Spec } from "../feature.js";
import { KeyedGrid } from "../grid.js";

/** A kernel this far below the nearest one, in logs, cannot change a double. */
const NEGLIGIBLE = 60;
const MAX_REMEMBERED_VALUES = 100_000;

/** A Gaussian kernel density over each class's values, which are first rounded to `step` if there is one. */
export class Kernel implements Feature<Float64Array> {
  readonly aggregation: Aggregation;
  readonly name: string;
  readonly spec: Spec & { kind: "kernel" };
  private readonly grid: KeyedGrid<number>;

  constructor(name: string, spec: Spec & { kind: "kernel" }) {
    this.name = name;
    this.spec = spec;
    this.aggregation = spec.step ? { by: "rounding", step: spec.step } : { by: "value" };
    this.grid = new KeyedGrid(name);
  }

  count(column: Float64Array, rows: Rows): void {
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

  compile(context: Context): Evidence<Float64Array> {
    const densities = this.densities();
    if (!densities.every(({ bandwidth }) => bandwidth < Infinity))
      throw error("numbers-too-large", { column: this.name });
    if (densities.some(({ bandwidth }) => bandwidth === 0)) return NO_EVIDENCE;
    const byClass = densities.map(({ values, weights: counts, bandwidth }, c): KernelTerm => {
      const weight = context.weights[0][c];
      const offset = -weight * Math.log(sum(counts) * bandwidth * Math.sqrt(2 * Math.PI));
      return { offset, weight, bandwidth, values, counts };
    });
    const remembered = new Map<number, number[]>();
    const score = (column: Float64Array, { from, length, stride, scores, informed }: ScoreBuffer): void => {
      for (let i = 0; i < length; i++) {
        const x = column[from + i];
        if (Number.isNaN(x)) continue;
        informed[i] = 1;
        const evidence = remembered.get(x) ?? byClass.map((term) => logDensity(term, x));
        if (remembered.size < MAX_REMEMBERED_VALUES) remembered.set(x, evidence);
        for (let c = 0; c < evidence.length; c++) scores[i * stride + c] += evidence[c];
      }
    };
    return { terms: { form: "kernel", byClass }, score };
  }

  describe(): Description {
    const densities = this.densities();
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
    return this.grid.usedRows((a, b) => a - b);
  }

  /** A class borrows the column's values if it has none, and the column's bandwidth if its own do not vary. */
  private densities(): (Distribution & { bandwidth: number })[] {
    const { grid } = this;
    const used = this.usedRows();
    const distribution = (weightOf: (row: number) => number): Distribution => {
      const rows = used.filter((row) => weightOf(row) > 0);
      return { values: Float64Array.from(rows, (row) => grid.keys[row]), weights: Float64Array.from(rows, weightOf) };
    };
    const all = distribution((row) => grid.rowTotal(row));
    const overall = silvermanBandwidth(all);
    return range(grid.classes).map((c) => {
      const own = distribution((row) => grid.cells[row * grid.classes + c]);
      return { ...(own.values.length > 0 ? own : all), bandwidth: silvermanBandwidth(own) || overall };
    });
  }
}

/** 0.9 · min(sd, IQR / 1.34) · n^(−1/5), which is R's `bw.nrd0`. It is 0 for values that do not vary. */
export function silvermanBandwidth(distribution: Distribution): number {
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
