/** Tuning as tasks, which another thread can do from a plain copy of the material. */
import { Counts, type NamedSpec } from "../../model/counts.js";
import type { Saved } from "../../model/feature.js";
import type { Tuning } from "../../model/tuning.js";
import { type Job, resultsOf, type Task } from "../passes.js";
import type { Component } from "./scores.js";
import { secondsOf } from "./trial.js";
import { Fitting, type Material } from "./tune.js";

type Step = ["search"] | ["check", number] | ["finish", readonly Component[][]];
type Progress = (share: number) => void;

interface Sent extends Omit<Material, "counts"> {
  counts: { features: (NamedSpec & { saved: Saved })[]; classes: readonly string[]; totals: number[] };
  step: Step;
}

function taken(fitting: Fitting, step: Step, progress?: Progress): unknown {
  return step[0] === "search"
    ? fitting.search(progress)
    : step[0] === "check"
      ? fitting.check(step[1])
      : fitting.finish(step[1]);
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
function taskOf<T>(fitting: Fitting, step: Step, progress: Progress): Task<T> {
  const { material, trial } = fitting;
  const { counts, laterRows } = material;
  const coded = laterRows || counts.features.some(({ spec }) => "stemmer" in spec || "tokeniser" in spec);
  const stays = coded || (fitting.checks.length > 0 && counts.features.some(({ aggregations }) => !aggregations));
  return {
    seconds: secondsOf(trial),
    here() {
      progress(0);
      return taken(fitting, step, progress) as T;
    },
    away: stays ? undefined : () => ["tuneAway", sent(material, step)],
  };
}

export function* chooseJointTerms(material: Material, progress: Progress): Job<NamedSpec[]> {
  if (material.counts.classes.length < 2) return [];
  const task = taskOf<NamedSpec[]>(new Fitting(material, true), ["search"], (share) => progress(0.4 * share));
  return (yield* resultsOf([task]))[0];
}

export function* tune(material: Material, progress: Progress): Job<Tuning> {
  const fitting = new Fitting(material, false);
  const { checks } = fitting;
  const after = (steps: number) => () => progress(0.4 + (0.6 * steps) / (checks.length + 1));
  const unseen = yield* resultsOf(checks.map((_, k) => taskOf<Component[]>(fitting, ["check", k], after(k))));
  const [tuning] = yield* resultsOf([taskOf<Tuning>(fitting, ["finish", unseen], after(checks.length))]);
  progress(1);
  return tuning;
}
