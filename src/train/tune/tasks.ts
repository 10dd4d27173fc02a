/** Tuning as tasks, which need no pass over the rows and can be done side by side. */
import type { NamedSpec } from "../../model/counts.js";
import type { Tuning } from "../../model/tuning.js";
import { type Job, resultsOf, type Task } from "../passes.js";
import type { Component } from "./scores.js";
import { Fitting, type Material } from "./tune.js";

export type Step = ["search"] | ["check", number] | ["finish", readonly Component[][]];
type Progress = (share: number) => void;

export interface TuningTask<T = unknown> extends Task<T> {
  fitting: Fitting;
  step: Step;
}

export function taken(fitting: Fitting, step: Step, progress?: Progress): unknown {
  return step[0] === "search"
    ? fitting.search(progress)
    : step[0] === "check"
      ? fitting.check(step[1])
      : fitting.finish(step[1]);
}

function taskOf<T>(fitting: Fitting, step: Step, progress: Progress): TuningTask<T> {
  const here = (): T => {
    progress(0);
    return taken(fitting, step, progress) as T;
  };
  return { fitting, step, here };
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
