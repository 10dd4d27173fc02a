import { error } from "../../i18n/en/model.js";
import { combine, type Moments, NO_MOMENTS } from "../../math/moments.js";
import type { Context, Description, Evidence, Feature, Rows, Saved, Sheet, Summary } from "../feature.js";
import { exceeds, NO_EVIDENCE } from "../feature.js";

/** No class's variance is taken as less than this share of the whole column's. */
const VARIANCE_FLOOR = 1e-9;
/** Moments are summed a stretch of rows at a time and then combined, which keeps rounding errors from piling up. */
const STRETCH = 8192;

export class Gaussian implements Feature<Float64Array> {
  readonly spec = { kind: "gaussian" } as const;
  readonly summary: Summary = { by: "moments", add: (byClass) => this.addMoments(byClass, (c) => c, 1) };
  readonly name: string;
  private byClass: Moments[] = [];

  constructor(name: string) {
    this.name = name;
  }

  count(column: Float64Array, rows: Rows): void {
    for (let from = 0; from < rows.length; from += STRETCH) {
      const to = Math.min(rows.length, from + STRETCH);
      this.addMoments(momentsByClass(column, rows, from, to, this.byClass), (c) => c, 1);
    }
  }

  reclass(order: readonly number[]): void {
    this.byClass = order.map((old) => this.byClass[old] ?? NO_MOMENTS);
  }

  add(other: Gaussian, classOf: readonly number[], sign: number): void {
    this.addMoments(other.byClass, (c) => classOf[c], sign);
  }

  covers(other: Gaussian, classOf: readonly number[]): boolean {
    return other.byClass.every(({ weight }, c) => !exceeds(weight, this.byClass[classOf[c]].weight));
  }

  compile(context: Context): Evidence<Float64Array> {
    const { means, deviations } = this.describe(context);
    if (!deviations.every(Number.isFinite)) throw error("numbers-too-large", { column: this.name });
    if (deviations.includes(0)) return NO_EVIDENCE;
    const [weights] = context.weights;
    // log f(x) = −log(σ√2π) − ((x − μ) / σ√2)²
    const byClass = means.map((mean, c) => ({
      mean,
      offset: -weights[c] * Math.log(deviations[c] * Math.sqrt(2 * Math.PI)),
      scale: Math.sqrt(weights[c] / 2) / deviations[c],
    }));
    const score = (column: Float64Array, { from, length, scores, informed }: Sheet): void => {
      for (let i = 0; i < length; i++) if (!Number.isNaN(column[from + i])) informed[i] = 1;
      for (let c = 0; c < byClass.length; c++) {
        const { mean, offset, scale } = byClass[c];
        const start = c * length;
        for (let i = 0; i < length; i++) {
          const z = (column[from + i] - mean) * scale;
          if (!Number.isNaN(z)) scores[start + i] += offset - z * z;
        }
      }
    };
    return { terms: { form: "quadratic", byClass }, score };
  }

  /** A class borrows the column's mean if it has no values, and the column's variance if it has too few for one. */
  describe({ settings }: Context): Description & { form: "gaussian" } {
    const lost = settings.variance === "sample" ? 1 : 0;
    const all = this.byClass.reduce((a, b) => combine(a, b), NO_MOMENTS);
    const spread = all.squares / (all.weight > lost ? all.weight - lost : all.weight || 1);
    // A constant column can come out with a spread of a few units in the last place.
    const overall = Math.sqrt(spread) > 4 * Number.EPSILON * Math.abs(all.mean) ? spread : 0;
    const variance = ({ weight, squares }: Moments): number =>
      weight > lost && overall > 0 ? Math.max(squares / (weight - lost), VARIANCE_FLOOR * overall) : overall;
    return {
      form: "gaussian",
      totals: this.byClass.map(({ weight }) => weight),
      means: this.byClass.map(({ weight, mean }) => (weight > 0 ? mean : all.mean)),
      deviations: this.byClass.map((moments) => Math.sqrt(variance(moments))),
    };
  }

  save(): Saved {
    return { numbers: this.byClass.map(({ weight, mean, squares }) => [weight, mean, squares]) };
  }

  load({ numbers }: Saved): boolean {
    const fits =
      numbers.length === this.byClass.length && numbers.every((n) => n.length === 3 && n[0] >= 0 && n[2] >= 0);
    this.byClass = numbers.map(([weight, mean, squares]) => ({ weight, mean, squares }));
    return fits;
  }

  private addMoments(byClass: readonly Moments[], classOf: (c: number) => number, sign: number): void {
    byClass.forEach((moments, c) => {
      this.byClass[classOf(c)] = combine(this.byClass[classOf(c)], moments, sign);
    });
  }
}

/** Sums deviations from a value that the class really has, so that the squares lose no digits to a large mean. */
function momentsByClass(column: Float64Array, rows: Rows, from: number, to: number, known: readonly Moments[]) {
  const { classes, weights } = rows;
  const sums = new Float64Array(4 * known.length);
  for (let i = from; i < to; i++) {
    const x = column[i];
    if (Number.isNaN(x)) continue;
    const at = 4 * classes[i];
    const weight = weights ? weights[i] : 1;
    if (sums[at] === 0) sums[at + 1] = x;
    const gap = x - sums[at + 1];
    sums[at] += weight;
    sums[at + 2] += weight * gap;
    sums[at + 3] += weight * gap * gap;
  }
  return known.map((_, c): Moments => {
    const weight = sums[4 * c];
    if (weight === 0) return NO_MOMENTS;
    const gap = sums[4 * c + 2] / weight;
    return { weight, mean: sums[4 * c + 1] + gap, squares: Math.max(0, sums[4 * c + 3] - weight * gap * gap) };
  });
}
