/** From a plan and its counts to a model. */
import { error, note } from "../i18n/en/model.js";
import type { Note } from "../i18n/problem.js";
import { priorOf } from "../model/classifier.js";
import type { Counts } from "../model/counts.js";
import { Categorical } from "../model/features/categorical.js";
import { Text } from "../model/features/text.js";
import type { ColumnRule, ModelState } from "../model/state.js";
import { parseNumber } from "../table/numbers.js";
import { isTextbook, type TrainOptions } from "./options.js";
import type { Plan } from "./plan.js";
import { type Sample, tuningRows } from "./tune/sample.js";
import { tune } from "./tune/tune.js";

export interface Trained {
  state: ModelState;
  notes: Note[];
}

export function noRows({ preview, reading }: Plan): Error {
  return error("no-rows", { file: preview.name, column: reading.target.name });
}

/** If the rows outside the preview show that a tentative feature is numeric after all, the options that say so. */
export function revised(plan: Plan, counts: Counts, options: TrainOptions): TrainOptions | undefined {
  const numeric = counts.features.filter((feature) => {
    if (plan.preview.complete || !(feature instanceof Categorical) || !plan.tentative.includes(feature.name))
      return false;
    const values = feature.levelTotals().map(([level]) => parseNumber(level.replace(",", ".")));
    return !values.some(Number.isNaN) && values.some((x) => x !== 0 && x !== 1);
  });
  if (numeric.length === 0) return undefined;
  const kind = isTextbook(options) && !options.bins ? "gaussian" : "binned";
  return {
    ...options,
    features: { ...options.features, ...Object.fromEntries(numeric.map(({ name }) => [name, kind] as const)) },
  };
}

export function stateOf(plan: Plan, counts: Counts, sample: Sample | undefined): ModelState {
  const { like, settings, reading, preview } = plan;
  if (counts.classes.length === 0) throw noRows(plan);
  if (like) return { ...like, counts };
  // The next file may have another decimal mark, so one is remembered only if the user stated it.
  const lasting = (rule: ColumnRule): ColumnRule => ({ ...rule, decimal: rule.decimal && preview.options?.decimal });
  return {
    reading: {
      features: reading.features.map(lasting),
      target: reading.target,
      weight: reading.weight && lasting(reading.weight),
    },
    labelType: "string",
    letterCase: preview.options?.case,
    counts,
    settings,
    tuning: plan.tuned && sample ? tune(counts, settings, tuningRows(sample)) : undefined,
  };
}

export function finish(plan: Plan, counts: Counts, sample: Sample | undefined, unlabelled: number): Trained {
  const state = stateOf(plan, counts, sample);
  if (!plan.like) checkCompiles(state);
  const single = counts.classes.length === 1 && !plan.like ? [note("one-class", { label: counts.classes[0] })] : [];
  return { state, notes: [...plan.notes, ...countingNotes(counts, unlabelled), ...single] };
}

/** Throws if the model could not predict. Only the prior and densities can be at fault. */
export function checkCompiles({ counts, settings }: ModelState): void {
  priorOf(counts, settings);
  const weights = [counts.classes.map(() => 1)];
  const context = { settings, classTotals: counts.totals, attributes: counts.features.length, weights };
  for (const feature of counts.features)
    if (feature.spec.kind === "gaussian" || feature.spec.kind === "kernel") feature.compile(context);
}

export function countingNotes(counts: Counts, unlabelled: number): Note[] {
  const pruned = counts.features.flatMap((feature) =>
    feature instanceof Text && feature.pruned > 0
      ? [note("vocabulary-pruned", { column: feature.name, terms: feature.pruned })]
      : [],
  );
  return unlabelled > 0 ? [note("unlabelled-rows", { rows: unlabelled }), ...pruned] : pruned;
}
