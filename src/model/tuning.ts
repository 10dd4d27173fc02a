/** What `tune` fits. It names its classes, so it stays valid as classes come and go. */
import { median } from "../math/moments.js";
import { type Context, type Settings, textbookContext } from "./context.js";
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
}

export interface FeatureTuning extends FeatureWeights {
  /** The kind's own. Absent for kinds that keep their textbook evidence. */
  fitted?: unknown;
}

export interface Tuning extends Weighting<FeatureTuning> {
  classes: readonly string[];
  /** How much one observation adds to each class's counts. */
  units: readonly number[];
  /** In a model with joint terms, the weights that its columns have without them. */
  independent?: Weighting;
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
    const { fitted, shared, weights } = tuning.features[j];
    const byPart = shared.map((weight, part) => tunedAs.map((c) => weights[part][c] ?? weight));
    return { settings, classTotals: totals, attributes: columns.length, units, fitted, tunedAs, weights: byPart };
  });
}

/** The tuning of the same model without its joint terms. */
export function independentOf({ independent, ...tuning }: Tuning): Tuning {
  const features = independent?.features.map((weights, j) => ({ ...tuning.features[j], ...weights }));
  return { ...tuning, ...independent, features: features ?? tuning.features };
}
