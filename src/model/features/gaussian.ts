import { error } from "../../i18n/en/model.js";
import { combine, type Moments, NO_MOMENTS } from "../../math/moments.js";
import type { Aggregation, Context, Description, Evidence, Feature, Rows, Saved, ScoreBuffer } from "../feature.js";
import { exceeds, informAll, NO_EVIDENCE } from "../feature.js";
import { addByClass } from "./class-moments.js";

/** No class's variance is taken as less than this share of the whole column's. */
const VARIANCE_FLOOR = 1e-9;

export class Gaussian implements Feature<Float64Array> {
  readonly spec = { kind: "gaussian" } as const;
  readonly aggregation: Aggregation = { by: "moments", add: (byClass) => this.addMoments(byClass, (c) => c, 1) };
  readonly name: string;
  private byClass: Moments[] = [];

  constructor(name: string) {
    this.name = name;
  }

  count(column: Float64Array, rows: Rows): void {
    addByClass(this.byClass, column, rows);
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
    const padded = (name: keyof (typeof byClass)[number]): number[] => [
      ...byClass.map((terms) => terms[name]),
      0,
      0,
      0,
    ];
    const [centres, scales, offsets] = [padded("mean"), padded("scale"), padded("offset")].map((values) =>
      Float64Array.from(values),
    );
    const score = (column: Float64Array, buffer: ScoreBuffer): void =>
      addQuadratic(column, centres, scales, offsets, buffer);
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

/** offset − (scale · (x − centre))², four classes at a time, in the manner of `addFromTable`. */
function addQuadratic(
  column: Float64Array,
  centres: Float64Array,
  scales: Float64Array,
  offsets: Float64Array,
  buffer: ScoreBuffer,
): void {
  const { from, length, stride, scores, informed } = buffer;
  let blanks = false;
  for (let c = 0; c < stride; c += 4) {
    // biome-ignore format: a class a column
    const m0 = centres[c], m1 = centres[c + 1], m2 = centres[c + 2], m3 = centres[c + 3],
      s0 = scales[c], s1 = scales[c + 1], s2 = scales[c + 2], s3 = scales[c + 3],
      o0 = offsets[c], o1 = offsets[c + 1], o2 = offsets[c + 2], o3 = offsets[c + 3];
    for (let i = 0, to = c; i < length; i++, to = (to + stride) | 0) {
      const x = column[(from + i) | 0];
      if (Number.isNaN(x)) {
        blanks = true;
        continue;
      }
      const first = scores[to] + (o0 - square((x - m0) * s0));
      const second = scores[(to + 1) | 0] + (o1 - square((x - m1) * s1));
      const third = scores[(to + 2) | 0] + (o2 - square((x - m2) * s2));
      const fourth = scores[(to + 3) | 0] + (o3 - square((x - m3) * s3));
      scores[to] = first;
      scores[(to + 1) | 0] = second;
      scores[(to + 2) | 0] = third;
      scores[(to + 3) | 0] = fourth;
    }
  }
  if (!blanks) informAll(buffer);
  else for (let i = 0; i < length; i++) if (!Number.isNaN(column[from + i])) informed[i] = 1;
}

const square = (x: number): number => x * x;
