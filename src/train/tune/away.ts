/** Tuning in another thread, from a plain copy of its material. */
import { Counts, type NamedSpec } from "../../model/counts.js";
import type { Saved } from "../../model/feature.js";
import type { Portable } from "../passes.js";
import { type Step, type TuningTask, taken } from "./tasks.js";
import { secondsOf } from "./trial.js";
import { Fitting, type Material } from "./tune.js";

interface Sent extends Omit<Material, "counts"> {
  counts: { features: (NamedSpec & { saved: Saved })[]; classes: readonly string[]; totals: number[] };
  step: Step;
}

export function tuneAway({ counts: { features, classes, totals }, step, ...rest }: Sent): unknown {
  const counts = new Counts(features);
  counts.include(classes);
  counts.totals = totals;
  for (const [j, feature] of counts.features.entries()) feature.load(features[j].saved);
  return taken(new Fitting({ ...rest, counts }, step[0] === "search"), step);
}

function sent({ counts, observed, ...rest }: Material, step: Step): Sent {
  const { rows, weighted, observations, amounts, units, swelling } = observed;
  const features = counts.features.map((own) => ({
    name: own.name,
    inputs: own.inputs,
    spec: own.spec,
    saved: own.save(),
  }));
  return {
    ...rest,
    counts: { features, classes: counts.classes, totals: counts.totals },
    observed: { rows, weighted, observations, amounts, units, swelling },
    step,
  };
}

/** Code cannot be sent. Nor is a check of texts worth sending, since here the checks share what is worked out for them. */
export function portable({ fitting, step, here }: TuningTask): Portable {
  const { material, trial } = fitting;
  const { counts, laterRows } = material;
  const coded = laterRows || counts.features.some(({ spec }) => "stemmer" in spec || "tokeniser" in spec);
  const stays = coded || (fitting.checks.length > 0 && counts.features.some(({ aggregations }) => !aggregations));
  return { seconds: secondsOf(trial), here, away: stays ? undefined : () => ["tuneAway", sent(material, step)] };
}
