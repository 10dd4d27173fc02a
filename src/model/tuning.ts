/** What `tune` fits. It names its classes, so it stays valid as classes come and go. */
import { median } from "../math/moments.js";
import { type Context, type Settings, type TermWeights, textbookContext } from "./context.js";
import type { Counts } from "./counts.js";

export interface FeatureWeights {
  /** One weight for each part, used for a class that was learned after tuning. */
  shared: readonly number[];
  /** `weights[part][class]` */
  weights: readonly (readonly number[])[];
}

export interface Weighting<Features = FeatureWeights> {
  bias: readonly number[];
  features: readonly Features[];
  /** `recall[c][k]` is the threshold on P(c) that caught k% of that class's held-out rows. */
  recall: readonly (readonly number[])[];
  /** With text: the percentiles of the held-out rows' coverage × probability. */
  familiar?: readonly number[];
}

export interface FeatureTuning extends FeatureWeights {
  /** The kind's own. Absent for kinds that keep their textbook evidence. */
  fitted?: unknown;
  /** Only in a tuning that is in force. */
  termWeights?: TermWeights;
}

export interface Tuning extends Weighting<FeatureTuning> {
  classes: readonly string[];
  /** How much one observation adds to each class's counts. */
  units: readonly number[];
  /** In a model with joint terms, the weights that its columns have without them. */
  independent?: Weighting;
  refined?: Refined;
}

/** The model with its texts' term weights, beside which each feature keeps a `share` of its own weights. */
export interface Refined extends Weighting<{ share: number; termWeights?: TermWeights }> {
  /** The classes' rows at the time of tuning. */
  totals: readonly number[];
}

/**
 * Term weights know nothing of later rows. So they hold only as far as the class that has changed the most is still what
 * tuning saw, and the counts' own weights take back the rest. Once a class has come or gone, they do not hold at all.
 */
function freshnessOf({ classes, refined }: Tuning, counts: Pick<Counts, "classes" | "totals">): number {
  if (!refined || counts.classes.length !== classes.length) return 0;
  const kept = counts.totals.map((now, c) => {
    const then = counts.classes[c] === classes[c] ? refined.totals[c] : 0;
    return Math.min(now / then, then / now);
  });
  return Math.min(...kept);
}

/** The weights that these counts are scored with. */
export function inForce(tuning: Tuning, counts: Counts): Tuning {
  const [{ refined }, fresh] = [tuning, freshnessOf(tuning, counts)];
  if (!refined || fresh === 0) return tuning;
  const blend = (stale: number, own: number): number => stale + fresh * (own - stale);
  const features = tuning.features.map(({ fitted, shared, weights }, j) => {
    const { share, termWeights } = refined.features[j];
    const kept = blend(1, share);
    // A term that has no weight of its own keeps all of its counts' evidence.
    const whole = termWeights ? Math.max(1, kept) : kept;
    const scaled = (own: readonly number[]): number[] => own.map((weight) => weight * whole);
    return {
      fitted,
      shared: scaled(shared),
      weights: weights.map(scaled),
      termWeights: termWeights && {
        ...termWeights,
        weight: fresh * termWeights.weight,
        yielded: 1 - kept / whole,
      },
    };
  });
  const bias = tuning.bias.map((own, c) => blend(own, refined.bias[c]));
  const { recall, familiar } = fresh > 0.5 ? refined : tuning;
  return { ...tuning, features, bias, recall, familiar };
}

export function contextsOf(
  { classes, totals, features, columns }: Counts,
  settings: Settings,
  tuning?: Tuning,
): Context[] {
  const textbook = textbookContext(settings, totals, columns.length);
  if (!tuning) return features.map(() => textbook);
  const tunedAs = classes.map((label) => tuning.classes.indexOf(label));
  const units = tunedAs.map((c) => tuning.units[c] ?? median(tuning.units));
  return features.map((_, j) => {
    const { fitted, shared, weights, termWeights } = tuning.features[j];
    const byPart = shared.map((weight, part) => tunedAs.map((c) => weights[part][c] ?? weight));
    return {
      settings,
      classTotals: totals,
      attributes: columns.length,
      units,
      fitted,
      tunedAs,
      weights: byPart,
      termWeights,
    };
  });
}

/** The tuning of the same model without its joint terms and term weights. */
export function independentOf({ independent, refined: _, ...tuning }: Tuning): Tuning {
  const features = independent?.features.map((weights, j) => ({ ...tuning.features[j], ...weights }));
  return { ...tuning, ...independent, features: features ?? tuning.features };
}
