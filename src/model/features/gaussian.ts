/** Numbers under a normal curve for each class. */
import { error } from "../../i18n/en/model.js";
import { combine, type Moments, NO_MOMENTS } from "../../math/moments.js";
import { exceeds } from "../../math/rounding.js";
import type { Column, Rows } from "../block.js";
import type { Context } from "../context.js";
import type { Description } from "../description.js";
import { type Aggregation, Feature, type KindDefinition, type Saved, type WriteSql } from "../feature.js";
import { addEach, addQuadratic } from "../loops/add.js";
import { addByClass } from "../loops/class-moments.js";

export interface GaussianSpec {
  kind: "gaussian";
}

/** For each class: offset − (scale · (x − mean))², or with a floor its `value` for an x beyond its `reach` of the mean. */
export type GaussianEvidence = { offset: number; scale: number; mean: number; floor?: Floor }[];

interface Floor {
  reach: number;
  value: number;
}

/** This many standard deviations out, the density is less than the smallest double, and R's `dnorm` gives zero. */
const VANISHING = Math.sqrt(2 * 1073 * Math.LN2);

/** No class's variance is taken as less than this share of the whole column's. */
const VARIANCE_FLOOR = 1e-9;

export const GAUSSIAN: KindDefinition<GaussianSpec, GaussianEvidence> = {
  input: "number",
  schema: { spec: {} },
  create: (binding) => new Gaussian(binding, { kind: "gaussian" }),
  scorer(byClass, { at: [at] }) {
    if (byClass[0].floor) {
      const evidenceOf = (x: number): Float64Array =>
        Float64Array.from(byClass, ({ offset, scale, mean, floor }) =>
          floor && Math.abs(x - mean) > floor.reach ? floor.value : offset - (scale * (x - mean)) ** 2,
        );
      return { score: (columns, buffer) => addEach(columns[at] as Float64Array, evidenceOf, buffer) };
    }
    const [means, scales, offsets] = (["mean", "scale", "offset"] as const).map((name) =>
      Float64Array.from([...byClass.map((terms) => terms[name]), 0, 0, 0]),
    );
    return { score: (columns, buffer) => addQuadratic(columns[at] as Float64Array, means, scales, offsets, buffer) };
  },
};

export const gaussianSql: WriteSql<GaussianEvidence> = (byClass, [x], { number }) => ({
  subject: x,
  evidence(c) {
    const { offset, scale, mean, floor } = byClass[c];
    const curve = `${number(offset)} - power(${number(scale)} * (${x} - ${number(mean)}), 2)`;
    return floor
      ? `CASE WHEN abs(${x} - ${number(mean)}) > ${number(floor.reach)} THEN ${number(floor.value)} ELSE ${curve} END`
      : curve;
  },
});

class Gaussian extends Feature<GaussianSpec, GaussianEvidence> {
  override readonly aggregations: Aggregation[] = [
    { by: "moments", add: (byClass) => this.addMoments(byClass, (c) => c, 1) },
  ];
  private byClass: Moments[] = [];

  count(columns: readonly Column[], rows: Rows): void {
    addByClass(this.byClass, columns[this.at[0]] as Float64Array, rows);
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

  override checkCounts(context: Context): void {
    this.compile(context);
  }

  /** log f(x) = −log(σ√2π) − ((x − μ) / σ√2)² */
  compile(context: Context): GaussianEvidence | undefined {
    const { means, deviations } = this.describe(context);
    if (!deviations.every(Number.isFinite)) throw error("numbers-too-large", { column: this.name });
    if (deviations.includes(0)) return undefined;
    const { floor } = context.settings;
    return context.weights[0].map((weight, c) => ({
      ...(floor && { floor: { reach: VANISHING * deviations[c], value: weight * Math.log(floor) } }),
      mean: means[c],
      offset: -weight * Math.log(deviations[c] * Math.sqrt(2 * Math.PI)),
      scale: Math.sqrt(weight / 2) / deviations[c],
    }));
  }

  /** A class borrows the column's mean if it has no values, and the column's variance if it has too few for one. */
  describe({ settings, units }: Context): Description & { form: "gaussian" } {
    const lost = settings.variance === "sample" ? 1 : 0;
    const observed = this.byClass.map(({ weight, mean, squares }, c) => ({
      weight: weight / units[c],
      mean,
      squares: squares / units[c],
    }));
    const all = observed.reduce((a, b) => combine(a, b), NO_MOMENTS);
    const spread = all.squares / (all.weight > lost ? all.weight - lost : all.weight || 1);
    // A constant column can come out with a spread of a few units in the last place.
    const overall = Math.sqrt(spread) > 4 * Number.EPSILON * Math.abs(all.mean) ? spread : 0;
    const variance = ({ weight, squares }: Moments): number => {
      if (weight <= lost || overall === 0) return overall;
      const [own, least] = [squares / (weight - lost), VARIANCE_FLOOR * overall];
      return own > least ? own : settings.floor ? settings.floor ** 2 : least;
    };
    return {
      form: "gaussian",
      totals: this.byClass.map(({ weight }) => weight),
      means: this.byClass.map(({ weight, mean }) => (weight > 0 ? mean : all.mean)),
      deviations: observed.map((moments) => Math.sqrt(variance(moments))),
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
