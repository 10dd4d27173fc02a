import { error } from "../i18n/en/model.js";
import { sum } from "../math/logs.js";
import type { Context, Settings } from "./context.js";
import type { Counts } from "./counts.js";
import { type Decision, decisionOf, lastingDecision } from "./decide.js";
import type { Feature } from "./feature.js";
import { type CompiledFeature, Predictor } from "./predictor.js";
import type { ModelState } from "./state.js";
import { contextsOf, inForce, type Tuning } from "./tuning.js";

export function compileFeature(feature: Feature, context: Context): CompiledFeature {
  const { name, inputs, at, spec } = feature;
  return { name, inputs, at, kind: spec.kind, evidence: feature.compile(context) };
}

/** How a column's value is shown to people, where that is not as the model holds it. */
export type WriteCell = (column: string, value: string) => string;

/** Counts compiled for prediction, kept beside what they came from. */
export class Classifier extends Predictor {
  readonly counts: Counts;
  readonly totals: readonly number[];
  readonly settings: Settings;
  readonly tuning: Tuning | undefined;
  readonly contexts: readonly Context[];
  readonly write: WriteCell;

  constructor(counts: Counts, settings: Settings, saved?: Tuning, write: WriteCell = (_, value) => value) {
    const { classes, features, plugins } = counts;
    const tuning = saved && inForce(saved, counts);
    if (classes.length === 0) throw error("nothing-learned", {});
    const contexts = contextsOf(counts, settings, tuning);
    const prior = priorOf(counts, settings);
    const bias = classes.map((label) => tuning?.bias[tuning.classes.indexOf(label)] ?? 0);
    super(
      {
        classes,
        prior,
        bias,
        familiar: tuning?.familiar,
        features: features.map((feature, j) => compileFeature(feature, contexts[j])),
      },
      plugins,
    );
    this.counts = counts;
    this.totals = counts.totals;
    this.settings = settings;
    this.tuning = tuning;
    this.contexts = contexts;
    this.write = write;
  }
}

/** Throws if a model of these counts could not predict. */
export function checkCompiles({
  counts,
  settings,
  tuning,
}: Pick<Classifier, "counts" | "settings"> & { tuning?: Tuning }): void {
  priorOf(counts, settings);
  for (const [j, context] of contextsOf(counts, settings, tuning).entries()) counts.features[j].checkCounts?.(context);
}

/** Complement scores are not likelihoods, so they are not mixed with any. Says whether the model has them. */
export function checkComplement({ features }: Counts, { laplace }: Settings): boolean {
  const complement = features.filter((feature) => feature.complement);
  if (complement.length === 0) return false;
  if (complement.length < features.length) throw error("complement-mixed", { column: complement[0].name });
  if (laplace === 0) throw error("complement-unsmoothed", {});
  return true;
}

/** A complement model has no use for the classes' sizes, as in scikit-learn, but does take a stated prior. */
export function priorOf(counts: Counts, settings: Settings): number[] {
  const { classes, totals } = counts;
  const prior = checkComplement(counts, settings) && settings.prior === "empirical" ? "uniform" : settings.prior;
  const total = sum(totals);
  if (prior === "empirical") return totals.map((classTotal) => classTotal / total);
  if (prior === "uniform") return classes.map(() => 1 / classes.length);
  const shares = new Map(prior);
  const unknown = [...shares.keys()].find((label) => !classes.includes(label));
  if (unknown !== undefined) throw error("unknown-class", { label: unknown, classes });
  const lacking = classes.find((label) => !shares.has(label));
  if (lacking !== undefined) throw error("prior-lacks-class", { label: lacking });
  return classes.map((label) => shares.get(label) as number);
}

/** The same model with a decision saved in it: its own, overridden by what is given. */
export function withDecision(state: ModelState, given: Decision): ModelState {
  const { counts, settings, tuning } = state;
  if (Object.keys(decisionOf(state.decision, given)).length === 0) return state;
  const stakes = { classes: counts.classes, totals: counts.totals, prior: priorOf(counts, settings), tuning };
  return { ...state, decision: lastingDecision(stakes, state.decision, given) };
}
