/** Fitting the numbers together to the sample, and their evidence with a tenth of it held out at a time. */
import { range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import { momentsOf, quantiles } from "../../math/moments.js";
import { rowStart, whitener } from "../../math/triangles.js";
import type { Covariance } from "../../model/description.js";
import { Densities, type Scaling, scaled, type TogetherFit, writePoints } from "../../model/features/together.js";
import { distributionOf } from "../edges.js";
import type { Basis, HeldOut, Trial } from "./trial.js";

const TENTHS = 10;
/** The share of each tail that is clipped. */
const TAIL = 0.005;
/** For each column: imaginary rows that pull a covariance towards the simpler one, and what its variance gains. */
const SHRINKAGE = { pooled: { rows: 0.1, variance: 1e-3 }, own: { rows: 1, variance: 1e-2 } };

/** Weighted sums of some rows' scaled numbers, and of their products. Only rows that have them all are added. */
class Sums {
  weight = 0;
  readonly totals: Float64Array;
  readonly products: Float64Array;

  constructor(size: number) {
    this.totals = new Float64Array(size);
    this.products = new Float64Array(rowStart(size));
  }

  addRow(points: Float64Array, from: number, weight: number): void {
    const { totals, products } = this;
    for (let i = 0; i < totals.length; i++) if (Number.isNaN(points[from + i])) return;
    this.weight += weight;
    for (let i = 0, at = 0; i < totals.length; i++) {
      const weighted = weight * points[from + i];
      totals[i] += weighted;
      for (let j = from | 0, last = from + i; j <= last; j++) products[at++] += weighted * points[j];
    }
  }

  static of(parts: readonly Sums[], size: number): Sums {
    const all = new Sums(size);
    all.weight = sum(parts.map(({ weight }) => weight));
    for (const name of ["totals", "products"] as const)
      for (const { [name]: values } of parts) for (let at = 0; at < values.length; at++) all[name][at] += values[at];
    return all;
  }

  /** Σ (x − mean)(x − mean)ᵀ */
  scatter(): Float64Array {
    const { weight, totals, products } = this;
    const scatter = new Float64Array(products.length);
    for (let i = 0, at = 0; i < totals.length && weight > 0; i++)
      for (let j = 0; j <= i; j++, at++) scatter[at] = products[at] - (totals[i] * totals[j]) / weight;
    return scatter;
  }
}

function scalingOf(column: Float64Array, { importance }: Basis): Scaling {
  const distribution = distributionOf(column, importance);
  if (distribution.values.length === 0) return [0, 0, 0, 1];
  const [low, high] = quantiles(distribution, [TAIL, 1 - TAIL]);
  // Measured in its own range first, so that no square overflows.
  const span = high / 2 - low / 2 || 1;
  const values = distribution.values.map((x) => scaled(x, [low, high, low / 2 + high / 2, span]));
  const { weight, mean, squares } = momentsOf({ ...distribution, values });
  return [low, high, low / 2 + high / 2 + mean * span, span * Math.sqrt(squares / weight) || 1];
}

const scalings = new WeakMap<Float64Array, Scaling>();

/** Gives either covariance's held-out evidence for the columns `at`, from one set of sums. */
export function numbersTogether(trial: Trial, at: readonly number[]): (covariance: Covariance) => HeldOut {
  const { basis, aside, members, rows } = trial;
  const { block, classes, importance, observations } = basis;
  const [size, width] = [at.length, trial.logPrior.length];
  const columns = at.map((j) => block.columns[j] as Float64Array);
  for (const column of columns) if (!scalings.has(column)) scalings.set(column, scalingOf(column, basis));
  const own = columns.map((column) => scalings.get(column) as Scaling);
  const sums = range(width).map(() => range(TENTHS).map(() => new Sums(size)));
  const points = writePoints(new Float64Array(block.length * size), block.columns, at, own, 0, block.length);
  for (let row = 0; row < block.length; row++) {
    const weight = importance[row] * (1 - aside[row] / observations[row]);
    sums[classes[row]][row % TENTHS].addRow(points, row * size, weight);
  }
  // The last has every tenth, and scores the rows that are set aside.
  const rests = range(TENTHS + 1).map((tenth) => sums.map((tenths) => Sums.of(tenths.toSpliced(tenth, 1), size)));
  const scored = rests.map((): number[] => []);
  for (const [i, row] of members.entries()) scored[i < rows ? row % TENTHS : TENTHS].push(i);

  return (covariance) => {
    const component = new Float32Array(members.length * width);
    const fits = rests.map((byClass, tenth) => {
      const fit = { scalings: own, ...fitTo(byClass, size, covariance) };
      const densities = new Densities(fit, covariance);
      for (const i of scored[tenth]) {
        if (densities.read(points, members[i] * size) === 0) continue;
        for (let c = 0; c < width; c++) component[c * members.length + i] = densities.gaps[c];
      }
      return fit;
    });
    return { fitted: fits[TENTHS], components: [component], scales: [1] };
  };
}

/** A class with no rows is put at the centre. */
function fitTo(byClass: readonly Sums[], size: number, covariance: Covariance): Omit<TogetherFit, "scalings"> {
  const identity = new Float64Array(rowStart(size));
  for (let k = 0; k < size; k++) identity[rowStart(k) + k] = 1;
  const shrunk = (
    scatter: Float64Array,
    weight: number,
    towards: Float64Array,
    { rows, variance }: typeof SHRINKAGE.own,
  ) =>
    scatter.map((total, at) => (total + rows * size * towards[at]) / (weight + rows * size) + variance * identity[at]);
  const scatters = byClass.map((sums) => sums.scatter());
  const within = new Float64Array(identity.length);
  for (const scatter of scatters) for (let at = 0; at < within.length; at++) within[at] += scatter[at];
  const pooled = shrunk(within, sum(byClass.map(({ weight }) => weight)), identity, SHRINKAGE.pooled);
  const matrices =
    covariance === "pooled"
      ? [pooled]
      : scatters.map((scatter, c) => shrunk(scatter, byClass[c].weight, pooled, SHRINKAGE.own));
  return {
    means: byClass.map(({ weight, totals }) => Array.from(totals, (total) => total / (weight || 1))),
    whiteners: matrices.map((matrix) => Array.from(whitener(matrix, size))),
  };
}
